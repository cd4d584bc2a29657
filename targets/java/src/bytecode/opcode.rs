//! The JVM's instructions that are read or written by name.

pub const NOP: u8 = 0x00;
pub const PUSH_SHORT: u8 = 0x11;
pub const POP: u8 = 0x57;
pub const POP2: u8 = 0x58;
pub const DUP: u8 = 0x59;
pub const DUP_X2: u8 = 0x5b;
pub const DUP2: u8 = 0x5c;
pub const DUP2_X1: u8 = 0x5d;
pub const DUP2_X2: u8 = 0x5e;
pub const INCREMENT: u8 = 0x84;
pub const INT_TO_LONG: u8 = 0x85;
pub const TABLE_SWITCH: u8 = 0xaa;
pub const LOOKUP_SWITCH: u8 = 0xab;
pub const RETURN: u8 = 0xb1;
pub const GET_STATIC: u8 = 0xb2;
pub const PUT_STATIC: u8 = 0xb3;
pub const INVOKE_VIRTUAL: u8 = 0xb6;
pub const INVOKE_STATIC: u8 = 0xb8;
pub const INVOKE_INTERFACE: u8 = 0xb9;
pub const INVOKE_DYNAMIC: u8 = 0xba;
pub const NEW_ARRAY: u8 = 0xbc;
pub const NEW_OBJECT_ARRAY: u8 = 0xbd;
pub const WIDE: u8 = 0xc4;
