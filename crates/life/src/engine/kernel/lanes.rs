//! Four 32-bit rows in one vector: `simd128` where the target has it, and the processor's own vectors elsewhere.

use std::ops::{BitAnd, BitOr, BitXor};

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod backend {
    use std::arch::wasm32::*;
    pub use std::arch::wasm32::{
        u8x16_add as add_bytes, u8x16_avgr as average_bytes, u8x16_bitmask as top_bits, u8x16_eq as equal_bytes,
        u8x16_min as least_bytes, u8x16_sub as subtract_bytes, u8x16_swizzle as pick_bytes, u32x4_shl as shl,
        u32x4_shr as shr, u32x4_shuffle as shuffle, v128 as Vector, v128_and as and, v128_andnot as and_not,
        v128_or as or, v128_xor as xor,
    };

    #[inline(always)]
    pub fn nonzero_lanes(a: v128) -> u8 {
        u32x4_bitmask(u32x4_eq(a, u32x4_splat(0))) ^ 15
    }

    #[inline(always)]
    pub fn nonzero_lanes_of([a, b, c]: [v128; 3]) -> u16 {
        // Narrowing saturates, so nothing becomes zero.
        let bytes = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, c));
        !u8x16_bitmask(u8x16_eq(bytes, u8x16_splat(0)))
    }

    #[inline(always)]
    pub fn interleave(a: v128, b: v128) -> [v128; 2] {
        [u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b), u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b)]
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod backend {
    use std::array::from_fn;

    use bytemuck::cast;
    use wide::{CmpEq, i8x16, i32x4, u8x16};

    // The compiler does not always keep a plain array in one register.
    pub type Vector = wide::u32x4;

    macro_rules! lanewise {
        ($($name:ident($a:ident, $b:ident: $operand:ty) = $value:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($a: Vector, $b: $operand) -> Vector {
                $value
            }
        )*};
    }

    lanewise! {
        and(a, b: Vector) = a & b;
        and_not(a, b: Vector) = a & !b;
        or(a, b: Vector) = a | b;
        xor(a, b: Vector) = a ^ b;
        // The operators of `wide` pass the count through memory in a debug build, which is many times slower.
        shl(a, bits: u32) = Vector::new(a.to_array().map(|lane| lane << bits));
        shr(a, bits: u32) = Vector::new(a.to_array().map(|lane| lane >> bits));
        add_bytes(a, b: Vector) = cast(cast::<_, u8x16>(a) + cast::<_, u8x16>(b));
        subtract_bytes(a, b: Vector) = cast(cast::<_, u8x16>(a) - cast::<_, u8x16>(b));
        least_bytes(a, b: Vector) = cast(cast::<_, u8x16>(a).min(cast(b)));
        equal_bytes(a, b: Vector) = cast(cast::<_, i8x16>(a).cmp_eq(cast::<_, i8x16>(b)));
    }

    #[inline(always)]
    fn bytewise(a: Vector, b: Vector, byte: impl Fn(&[u8; 16], u8, u8) -> u8) -> Vector {
        let [a, b]: [[u8; 16]; 2] = cast([a, b]);
        cast::<[u8; 16], _>(from_fn(|at| byte(&a, a[at], b[at])))
    }

    pub fn average_bytes(a: Vector, b: Vector) -> Vector {
        bytewise(a, b, |_, a, b| (u16::from(a) + u16::from(b)).div_ceil(2) as u8)
    }

    pub fn pick_bytes(table: Vector, places: Vector) -> Vector {
        bytewise(table, places, |table, _, place| table.get(usize::from(place)).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn top_bits(a: Vector) -> u16 {
        cast::<_, i8x16>(a).move_mask() as u16
    }

    #[inline(always)]
    pub fn nonzero_lanes(a: Vector) -> u8 {
        cast::<_, i32x4>(a).cmp_eq(i32x4::ZERO).move_mask() as u8 ^ 15
    }

    #[inline(always)]
    pub fn nonzero_lanes_of(vectors: [Vector; 3]) -> u16 {
        vectors.into_iter().rev().fold(0, |bits, vector| bits << 4 | u16::from(nonzero_lanes(vector)))
    }

    #[inline(always)]
    pub fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(a: Vector, b: Vector) -> Vector {
        let lane = |lane: usize| [a, b][lane / 4].to_array()[lane % 4];
        Vector::new([lane(A), lane(B), lane(C), lane(D)])
    }

    #[inline(always)]
    pub fn interleave(a: Vector, b: Vector) -> [Vector; 2] {
        let halves: [[u16; 8]; 2] = cast([a, b]);
        cast::<[u16; 16], _>(from_fn(|at| halves[at % 2][at / 2]))
    }
}

/// 128 cells, as four rows of 32 with the leftmost cell in the lowest bit.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Lanes(backend::Vector);

macro_rules! operator {
    ($($name:ident :: $method:ident = $function:ident;)*) => {$(
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(backend::$function(self.0, other.0))
            }
        }
    )*};
}

operator! {
    BitAnd::bitand = and;
    BitOr::bitor = or;
    BitXor::bitxor = xor;
}

impl Lanes {
    #[inline(always)]
    pub fn splat(row: u32) -> Self {
        bytemuck::cast([row; 4])
    }

    /// The sixteen bytes from `at`.
    #[inline(always)]
    pub fn read(bytes: &[u8], at: usize) -> Self {
        bytemuck::pod_read_unaligned(&bytes[at..at + 16])
    }

    #[inline(always)]
    pub fn write(self, bytes: &mut [u8], at: usize) {
        bytes[at..at + 16].copy_from_slice(bytemuck::bytes_of(&self));
    }

    #[inline(always)]
    pub fn and_not(self, other: Self) -> Self {
        Self(backend::and_not(self.0, other.0))
    }

    /// Replaces each byte of `places` by this vector's byte at that place, or by 0 for a place past 15.
    #[inline(always)]
    pub fn pick_bytes(self, places: Self) -> Self {
        Self(backend::pick_bytes(self.0, places.0))
    }

    /// 255 in each byte that is the same in both, and 0 in the rest.
    #[inline(always)]
    pub fn equal_bytes(self, other: Self) -> Self {
        Self(backend::equal_bytes(self.0, other.0))
    }

    /// The sum of each pair of bytes, which wraps round.
    #[inline(always)]
    pub fn add_bytes(self, other: Self) -> Self {
        Self(backend::add_bytes(self.0, other.0))
    }

    #[inline(always)]
    pub fn subtract_bytes(self, other: Self) -> Self {
        Self(backend::subtract_bytes(self.0, other.0))
    }

    /// 255 in each byte that is at most the other's, and 0 in the rest.
    #[inline(always)]
    pub fn bytes_at_most(self, other: Self) -> Self {
        self.equal_bytes(Self(backend::least_bytes(self.0, other.0)))
    }

    /// The top bit of each byte.
    #[inline(always)]
    pub fn top_bits(self) -> u16 {
        backend::top_bits(self.0)
    }

    /// The mean of each pair of bytes, rounded up.
    #[inline(always)]
    pub fn average_bytes(self, other: Self) -> Self {
        Self(backend::average_bytes(self.0, other.0))
    }

    /// Moves every cell rightwards.
    #[inline(always)]
    pub fn rightwards(self, cells: u32) -> Self {
        Self(backend::shl(self.0, cells))
    }

    /// Moves every cell leftwards.
    #[inline(always)]
    pub fn leftwards(self, cells: u32) -> Self {
        Self(backend::shr(self.0, cells))
    }

    /// Returns one bit for each lane, which is set if any of its cells is live.
    #[inline(always)]
    pub fn occupied_lanes(self) -> u8 {
        backend::nonzero_lanes(self.0)
    }

    /// Returns the occupied lanes of three vectors, in the lowest twelve bits.
    #[inline(always)]
    pub fn occupied_lanes_of([a, b, c]: [Self; 3]) -> u16 {
        backend::nonzero_lanes_of([a.0, b.0, c.0])
    }

    /// Four lanes of these and the other, numbered through both.
    #[inline(always)]
    pub fn shuffled<const A: usize, const B: usize, const C: usize, const D: usize>(self, other: Self) -> Self {
        Self(backend::shuffle::<A, B, C, D>(self.0, other.0))
    }

    /// The last lane of `before`, then the first three of these.
    #[inline(always)]
    pub fn after(self, before: Self) -> Self {
        before.shuffled::<3, 4, 5, 6>(self)
    }

    /// The last three of these lanes, then the first of `after`.
    #[inline(always)]
    pub fn before(self, after: Self) -> Self {
        self.shuffled::<1, 2, 3, 4>(after)
    }

    /// These lanes, with the first taken from `other`.
    #[inline(always)]
    pub fn with_first_of(self, other: Self) -> Self {
        self.shuffled::<4, 1, 2, 3>(other)
    }

    /// The 16-bit halves of both vectors, taken in turn.
    #[inline(always)]
    pub fn interleave(self, other: Self) -> [Self; 2] {
        let [low, high] = backend::interleave(self.0, other.0);
        [Self(low), Self(high)]
    }
}
