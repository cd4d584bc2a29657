//! Just enough of the class-file format (JVMS 4) to rewrite what javac has written.

use rustc_hash::FxHashMap;

pub const PRIVATE: u16 = 0x0002;
pub const STATIC: u16 = 0x0008;
pub const FINAL: u16 = 0x0010;
pub const INTERFACE: u16 = 0x0200;
pub const SYNTHETIC: u16 = 0x1000;
pub const ANNOTATION: u16 = 0x2000;

pub const UTF8: u8 = 1;
const CLASS: u8 = 7;
pub const STRING: u8 = 8;
pub const FIELD: u8 = 9;
pub const METHOD: u8 = 10;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;

/// Reads big-endian numbers. Every read gives `None` past the end.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn u8(&mut self) -> Option<u8> {
        Some(self.bytes(1)?[0])
    }

    pub fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.bytes(2)?.try_into().ok()?))
    }

    pub fn i32(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(self.bytes(4)?.try_into().ok()?))
    }

    /// A count, and that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    pub fn attributes(&mut self) -> Option<Vec<Attribute>> {
        self.list(|reader| {
            let (name, length) = (reader.u16()?, reader.i32()?);
            Some(Attribute {
                name,
                content: reader.bytes(length as usize)?.to_vec(),
            })
        })
    }
}

pub fn put(out: &mut Vec<u8>, values: &[u16]) {
    out.extend(values.iter().flat_map(|value| value.to_be_bytes()));
}

pub fn put_attributes(out: &mut Vec<u8>, attributes: &[Attribute]) {
    put(out, &[attributes.len() as u16]);
    for attribute in attributes {
        put(out, &[attribute.name]);
        out.extend((attribute.content.len() as u32).to_be_bytes());
        out.extend(&attribute.content);
    }
}

#[derive(Clone)]
pub struct Attribute {
    pub name: u16,
    pub content: Vec<u8>,
}

/// A field or a method.
#[derive(Clone)]
pub struct Member {
    pub access: u16,
    pub name: u16,
    pub descriptor: u16,
    pub attributes: Vec<Attribute>,
}

/// The field or method that an instruction names.
pub struct Reference {
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

/// The constant pool. Each entry is kept as written; the one after a `long` or `double` is empty.
#[derive(Clone)]
pub struct Pool {
    entries: Vec<Vec<u8>>,
    added: FxHashMap<Vec<u8>, u16>,
}

impl Pool {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (count, mut entries) = (usize::from(reader.u16()?), vec![Vec::new()]);
        while entries.len() < count {
            let tag = *reader.0.first()?;
            let length = match tag {
                UTF8 => 3 + usize::from(Reader(&reader.0[1..]).u16()?),
                CLASS | STRING | 16 | 19 | 20 => 3,
                METHOD_HANDLE => 4,
                5 | 6 => 9,
                _ => 5,
            };
            entries.push(reader.bytes(length)?.to_vec());
            entries.extend(matches!(tag, 5 | 6).then(Vec::new));
        }
        Some(Self {
            entries,
            added: FxHashMap::default(),
        })
    }

    /// An entry as written, with its tag. It is empty where there is none.
    pub fn entry(&self, index: u16) -> &[u8] {
        self.entries.get(usize::from(index)).map_or(&[], |it| it)
    }

    /// Every entry as written, from index 0.
    pub fn entries(&self) -> impl Iterator<Item = &[u8]> {
        self.entries.iter().map(Vec::as_slice)
    }

    fn part(&self, index: u16, offset: usize) -> u16 {
        let bytes = self
            .entries
            .get(usize::from(index))
            .and_then(|entry| entry.get(offset..));
        bytes.and_then(|bytes| Reader(bytes).u16()).unwrap_or(0)
    }

    pub fn text(&self, index: u16) -> String {
        let bytes = self
            .entries
            .get(usize::from(index))
            .and_then(|entry| entry.get(3..));
        String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
    }

    pub fn class_name(&self, index: u16) -> String {
        self.text(self.part(index, 1))
    }

    pub fn reference(&self, index: u16) -> Reference {
        let name_and_type = self.part(index, 3);
        Reference {
            class: self.class_name(self.part(index, 1)),
            name: self.text(self.part(name_and_type, 1)),
            descriptor: self.text(self.part(name_and_type, 3)),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = String> + '_ {
        let texts = (0..)
            .zip(&self.entries)
            .filter(|(_, entry)| entry.first() == Some(&UTF8));
        texts.map(|(index, _)| self.text(index))
    }

    /// What method references such as `File::delete` name.
    pub fn handles(&self) -> impl Iterator<Item = Reference> + '_ {
        let handles = (0..)
            .zip(&self.entries)
            .filter(|(_, entry)| entry.first() == Some(&METHOD_HANDLE));
        handles.map(|(index, _)| self.reference(self.part(index, 2)))
    }

    fn add(&mut self, tag: u8, parts: &[u16], rest: &[u8]) -> u16 {
        let mut entry = vec![tag];
        put(&mut entry, parts);
        entry.extend(rest);
        *self.added.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            (self.entries.len() - 1) as u16
        })
    }

    pub fn add_text(&mut self, text: &str) -> u16 {
        self.add(UTF8, &[text.len() as u16], text.as_bytes())
    }

    pub fn add_reference(&mut self, tag: u8, class: u16, name: u16, descriptor: u16) -> u16 {
        let name_and_type = self.add(NAME_AND_TYPE, &[name, descriptor], &[]);
        self.add(tag, &[class, name_and_type], &[])
    }

    pub fn add_method(&mut self, class: &str, name: &str, descriptor: &str) -> u16 {
        let [class, name, descriptor] = [class, name, descriptor].map(|text| self.add_text(text));
        let class = self.add(CLASS, &[class], &[]);
        self.add_reference(METHOD, class, name, descriptor)
    }
}

#[derive(Clone)]
pub struct ClassFile {
    version: Vec<u8>,
    pub pool: Pool,
    pub access: u16,
    pub this: u16,
    pub superclass: u16,
    pub interfaces: Vec<u16>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Vec<Attribute>,
}

impl ClassFile {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let reader = &mut Reader(bytes);
        let member = |reader: &mut Reader<'_>| {
            Some(Member {
                access: reader.u16()?,
                name: reader.u16()?,
                descriptor: reader.u16()?,
                attributes: reader.attributes()?,
            })
        };
        Some(Self {
            version: reader.bytes(8)?.to_vec(),
            pool: Pool::read(reader)?,
            access: reader.u16()?,
            this: reader.u16()?,
            superclass: reader.u16()?,
            interfaces: reader.list(Reader::u16)?,
            fields: reader.list(member)?,
            methods: reader.list(member)?,
            attributes: reader.attributes()?,
        })
    }

    /// The bytes, unless the constant pool has overflowed.
    pub fn write(&self) -> Option<Vec<u8>> {
        let mut out = self.version.clone();
        put(&mut out, &[u16::try_from(self.pool.entries.len()).ok()?]);
        out.extend(self.pool.entries.iter().flatten());
        put(
            &mut out,
            &[
                self.access,
                self.this,
                self.superclass,
                self.interfaces.len() as u16,
            ],
        );
        put(&mut out, &self.interfaces);
        for members in [&self.fields, &self.methods] {
            put(&mut out, &[members.len() as u16]);
            for member in members {
                put(&mut out, &[member.access, member.name, member.descriptor]);
                put_attributes(&mut out, &member.attributes);
            }
        }
        put_attributes(&mut out, &self.attributes);
        Some(out)
    }

    /// The Java release that it was compiled for.
    pub fn release(&self) -> u16 {
        u16::from_be_bytes([self.version[6], self.version[7]]) - 44
    }

    /// Its name, with `/`.
    pub fn name(&self) -> String {
        self.pool.class_name(self.this)
    }

    /// The place of the attribute of this name.
    pub fn find(&self, attributes: &[Attribute], name: &str) -> Option<usize> {
        attributes
            .iter()
            .position(|attribute| self.pool.text(attribute.name) == name)
    }

    /// Whether a field is static and gets its value at run time.
    pub fn is_state(&self, field: &Member) -> bool {
        field.access & STATIC != 0 && self.find(&field.attributes, "ConstantValue").is_none()
    }

    /// The path of its source file below a source folder.
    pub fn source_path(&self) -> Option<String> {
        let attribute = &self.attributes[self.find(&self.attributes, "SourceFile")?];
        let name = self.name();
        let package = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        Some(format!(
            "{package}{}",
            self.pool.text(Reader(&attribute.content).u16()?)
        ))
    }
}
