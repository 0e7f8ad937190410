//! A NetCDF file's variables, attributes and stored numbers. No other module reads through the libraries.

use std::collections::HashSet;

use bytemuck::Pod;
use hdf5_reader::Hdf5File;
use hdf5_reader::error::Error as Hdf5Error;
use netcdf_reader::{
    DynStorage, Error as NcError, NcAttrValue, NcFile, NcFormat, NcGroup, NcOpenOptions, NcReadable,
    NcSliceInfo, NcSliceInfoElem, NcType, NcVariable,
};

use crate::formats::samples::{NumberType, Sink};
use crate::limits::Usage;
use crate::prelude::*;

/// A chunk is held as it is packed, as it is inflated, and with its bytes unshuffled.
const COPIES_OF_A_CHUNK: u64 = 3;

/// Real files have two or three levels.
const DEEPEST_GROUP: usize = 16;

pub(super) struct NetcdfFile {
    file: NcFile,
    size: u64,
    /// The same file, if it is NetCDF-4.
    hdf5: Option<Hdf5File>,
}

/// A variable, with the path of its group, which is empty or ends in `/`.
#[derive(Clone)]
pub(super) struct Variable<'f> {
    pub group: String,
    pub about: &'f NcVariable,
}

/// Which numbers of a variable make a grid, and how they are turned.
#[derive(Clone, Default)]
pub(super) struct Plane {
    /// The index in each dimension, or `None` for those of the rows and columns.
    pub indices: Vec<Option<u64>>,
    pub shape: (usize, usize),
    /// Whether the dimension of the columns comes first.
    pub is_transposed: bool,
    /// Whether the rows, and the columns, are stored last to first.
    pub is_reversed: [bool; 2],
}

impl NetcdfFile {
    pub fn open(storage: DynStorage) -> Result<Self> {
        // Each chunk is read once, so none is cached. `admit` asks for its memory.
        let options =
            NcOpenOptions { chunk_cache_bytes: 0, max_chunk_bytes: usize::MAX, ..NcOpenOptions::default() };
        let (size, file) = (storage.len(), NcFile::from_storage_with_options(storage.clone(), options)?);
        let is_hdf5 = matches!(file.format(), NcFormat::Nc4 | NcFormat::Nc4Classic);
        let hdf5 = is_hdf5.then(|| Hdf5File::from_storage(storage)).transpose()?;
        hdf5.iter().try_for_each(refuse_endless_groups)?;
        Ok(Self { file, size, hdf5 })
    }

    /// Those of every group.
    pub fn variables(&self) -> Result<Vec<Variable<'_>>> {
        let mut groups: Vec<(String, &NcGroup)> = vec![(String::new(), self.file.root_group()?)];
        let mut variables = Vec::new();
        while let Some((path, group)) = groups.pop() {
            variables.extend(group.variables.iter().map(|about| Variable { group: path.clone(), about }));
            groups.extend(group.groups.iter().rev().map(|inner| (format!("{path}{}/", inner.name), inner)));
        }
        Ok(variables)
    }

    pub fn is_by_gdal(&self) -> bool {
        self.file.global_attributes().is_ok_and(|all| all.iter().any(|attribute| attribute.name == "GDAL"))
    }

    /// Refuses so many `cells` of a variable, if the file cannot hold them or memory cannot.
    pub fn admit(&self, variable: &Variable, cells: usize, options: &ReadOptions) -> Result<NumberType> {
        let number_type = variable.number_type().ok_or("its variable does not hold numbers")?;
        let bytes = cells as u64 * number_type.bytes as u64;
        let beside = match &self.hdf5 {
            None if bytes > self.size => {
                let (bytes, size) = (in_bytes(bytes), in_bytes(self.size));
                return Err(damaged(&format!(
                    "its {cells} cells need {bytes}, but the whole file has {size}"
                )));
            }
            None => 0,
            Some(hdf5) => hdf5.dataset(&variable.path())?.chunks().map_or(0, |sides| {
                let one = COPIES_OF_A_CHUNK * number_type.bytes as u64;
                sides.into_iter().map(u64::from).fold(one, u64::saturating_mul).min(u64::MAX / 4)
            }),
        };
        let usage = Usage { cells, cell_bytes: number_type.stored_bytes(), held: 0, scratch: bytes + beside };
        options.admit(usage).map(|()| number_type)
    }

    /// The stored numbers of a plane, with these values as NoData.
    pub fn grid(
        &self,
        variable: &Variable,
        plane: &Plane,
        nodata: &[f64],
        options: &ReadOptions,
    ) -> Result<Grid<'static>> {
        let number_type = self.admit(variable, plane.shape.0 * plane.shape.1, options)?;
        let feed = match variable.about.dtype {
            NcType::Byte => Self::feed::<i8>,
            NcType::UByte => Self::feed::<u8>,
            NcType::Short => Self::feed::<i16>,
            NcType::UShort => Self::feed::<u16>,
            NcType::Int => Self::feed::<i32>,
            NcType::UInt => Self::feed::<u32>,
            NcType::Int64 => Self::feed::<i64>,
            NcType::UInt64 => Self::feed::<u64>,
            NcType::Float => Self::feed::<f32>,
            _ => Self::feed::<f64>,
        };
        number_type.decode(plane.shape, nodata, &mut |sink| feed(self, variable, plane, sink))
    }

    fn feed<T: NcReadable + Pod>(&self, variable: &Variable, plane: &Plane, sink: Sink) -> Result<()> {
        let select = |(index, size): (&Option<u64>, u64)| {
            index.map_or(NcSliceInfoElem::Slice { start: 0, end: size, step: 1 }, NcSliceInfoElem::Index)
        };
        let slice = NcSliceInfo {
            selections: plane.indices.iter().zip(variable.about.shape()).map(select).collect(),
        };
        let array = self.file.read_variable_slice::<T>(&variable.path(), &slice)?;
        let numbers = array.as_slice().filter(|numbers| numbers.len() == plane.shape.0 * plane.shape.1);
        feed_rows(
            numbers.ok_or_else(|| damaged("a variable is not as large as its dimensions"))?,
            plane,
            sink,
        )
    }
}

/// HDF5 lets groups nest to any depth, and even hold themselves. Either would overflow the stack of the library as
/// it lists the variables.
fn refuse_endless_groups(hdf5: &Hdf5File) -> Result<()> {
    let (mut groups, mut seen) = (vec![(hdf5.root_group()?, 0)], HashSet::new());
    while let Some((group, depth)) = groups.pop() {
        if depth > DEEPEST_GROUP {
            bail!("its groups are nested more than {DEEPEST_GROUP} deep, which is the limit");
        }
        if !seen.insert(group.address()) {
            bail!("it links to one of its groups twice, which NetCDF does not allow; {REWRITE}");
        }
        groups.extend(group.groups()?.into_iter().map(|inner| (inner, depth + 1)));
    }
    Ok(())
}

/// Hands a plane's numbers on, row after row.
fn feed_rows<T: Pod>(numbers: &[T], plane: &Plane, sink: Sink) -> Result<()> {
    let (rows, cols) = plane.shape;
    let mut row = soft::with_capacity(cols);
    for at in (0..rows).map(|at| if plane.is_reversed[0] { rows - 1 - at } else { at }) {
        row.clear();
        if plane.is_transposed {
            row.extend(numbers[at..].iter().step_by(rows));
        } else {
            row.extend_from_slice(&numbers[at * cols..][..cols]);
        }
        if plane.is_reversed[1] {
            row.reverse();
        }
        sink(bytemuck::cast_slice::<T, u8>(&row))?;
    }
    Ok(())
}

impl Variable<'_> {
    pub fn path(&self) -> String {
        format!("{}{}", self.group, self.about.name)
    }

    /// `None` if it holds no numbers. Classic files mark unsigned numbers by an attribute.
    pub fn number_type(&self) -> Option<NumberType> {
        let is_unsigned = self.text("_Unsigned").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
        let kind = match self.about.dtype {
            NcType::Float | NcType::Double => 'f',
            NcType::Byte | NcType::Short | NcType::Int | NcType::Int64 if is_unsigned => 'u',
            NcType::Byte | NcType::Short | NcType::Int | NcType::Int64 => 'i',
            NcType::UByte | NcType::UShort | NcType::UInt | NcType::UInt64 => 'u',
            _ => return None,
        };
        NumberType::of(kind, self.about.dtype.size().ok()?)
    }

    /// What the library of NetCDF leaves in cells that were never written. Bytes have no value to spare for it.
    pub fn default_fill(&self) -> Option<f64> {
        Some(match self.about.dtype {
            NcType::Short => -32767.0,
            NcType::UShort => 65535.0,
            NcType::Int => -2_147_483_647.0,
            NcType::UInt => 4_294_967_295.0,
            NcType::Int64 => -9_223_372_036_854_775_806.0,
            NcType::UInt64 => 18_446_744_073_709_551_614.0,
            NcType::Float | NcType::Double => 9.969_209_968_386_869e36,
            _ => return None,
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.about.attribute(key).is_some()
    }

    /// `None` if it is blank.
    pub fn text(&self, key: &str) -> Option<String> {
        let text = self.about.attribute(key)?.value.as_string()?;
        Some(text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\0').to_owned())
            .filter(|it| !it.is_empty())
    }

    /// Some writers give numbers as text. There are none if the attribute is absent, or is other text.
    pub fn numbers(&self, key: &str) -> Vec<f64> {
        let spelled = |text: String| {
            let words = text.split([' ', ',', '{', '}', '[', ']']).filter(|word| !word.is_empty());
            words.map(|word| word.parse().ok()).collect()
        };
        let stored = || self.about.attribute(key)?.value.as_f64_vec();
        self.text(key).map_or_else(stored, spelled).unwrap_or_default()
    }

    pub fn has_integers_in(&self, key: &str) -> bool {
        use NcAttrValue::{Chars, Doubles, Floats, Strings};
        self.about
            .attribute(key)
            .is_none_or(|it| !matches!(it.value, Floats(_) | Doubles(_) | Chars(_) | Strings(_)))
    }
}

const REWRITE: &str = "write it anew with nccopy, or convert it to GeoTIFF with gdal_translate";

pub(super) fn damaged(cause: &str) -> ParseError {
    ParseError::new(format!("this NetCDF file is damaged or cut short: {}", printable(cause)))
}

impl From<Hdf5Error> for ParseError {
    fn from(error: Hdf5Error) -> Self {
        NcError::from(error).into()
    }
}

impl From<NcError> for ParseError {
    fn from(error: NcError) -> Self {
        let text = error.to_string();
        let cause = text.trim_start_matches("HDF5 error: ").trim_start_matches("invalid data: ");
        match error {
            NcError::Io(error) => error.into(),
            _ if cause.starts_with("unsupported filter") => {
                let cause =
                    format!("this NetCDF file is packed in a way that is not read ({})", printable(cause));
                Self::new(cause).with_advice(REWRITE)
            }
            _ => damaged(cause),
        }
    }
}
