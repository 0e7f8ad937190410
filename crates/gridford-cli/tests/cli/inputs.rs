//! Files and places as people have them.
