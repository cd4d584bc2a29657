//! The annotations of a method (JVMS 4.7.16).

use super::classes::Method;
use super::value::Value;
use crate::bytecode::class_file::{Pool, Reader};

/// One of JUnit's annotations.
pub struct Annotation {
    /// Its simple name, which is all that tells JUnit's annotations apart.
    pub name: String,
    /// The constants of all its elements, with arrays laid out flat.
    pub values: Vec<Value>,
}

/// The annotations from JUnit that a method has.
pub fn of(method: Method<'_>) -> Vec<Annotation> {
    let content = method.attribute("RuntimeVisibleAnnotations");
    let all = Reader(content.unwrap_or_default()).list(|reader| read(reader, &method.class.pool));
    let own = |(descriptor, values): (String, _)| {
        let path = descriptor.strip_prefix("Lorg/junit/")?.strip_suffix(';')?;
        let name = path.rsplit(['/', '$']).next()?.into();
        Some(Annotation { name, values })
    };
    all.into_iter().flatten().filter_map(own).collect()
}

fn read(reader: &mut Reader<'_>, pool: &Pool) -> Option<(String, Vec<Value>)> {
    let descriptor = pool.text(reader.u16()?);
    let values = reader.list(|reader| reader.u16().and_then(|_| element(reader, pool)))?;
    Some((descriptor, values.concat()))
}

fn element(reader: &mut Reader<'_>, pool: &Pool) -> Option<Vec<Value>> {
    Some(match reader.u8()? {
        b'[' => reader.list(|reader| element(reader, pool))?.concat(),
        b'@' => read(reader, pool).map(|_| Vec::new())?,
        b'e' => reader.bytes(4).map(|_| Vec::new())?,
        b'c' => reader.u16().map(|_| Vec::new())?,
        tag => vec![Value::constant(pool, reader.u16()?).typed(&char::from(tag).to_string())],
    })
}
