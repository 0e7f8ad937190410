//! What the user should be told, beside the answer.

pub enum Notice {
    Note(String),
    /// The answer holds, but rests on something that the user may want to mend.
    Warning(String),
}

impl Notice {
    pub fn into_message(self) -> String {
        let (Self::Note(message) | Self::Warning(message)) = self;
        message
    }

    /// Says first what it is about.
    #[must_use]
    pub fn about(mut self, subject: &str) -> Self {
        let (Self::Note(message) | Self::Warning(message)) = &mut self;
        *message = format!("{subject}: {message}");
        self
    }
}
