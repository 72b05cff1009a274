//! What the intrinsics of vectors and matrices ask of their arguments.

use super::IntrinsicCall;
use crate::grammar::{AttributeKind, Change};
use crate::ir::{Argument, TypeId, Value};
use crate::verify::facts::Scalar;
use crate::verify::report::Check;
use crate::verify::state::BodyVerifier;

impl BodyVerifier<'_> {
    pub(super) fn vector_arguments(&self, call: &IntrinsicCall) -> Check {
        let module = self.module;
        let shape = |value| self.shape(self.type_of(value));
        let number = |value| module.unsigned_value(value);
        let result = self.shape(call.result);
        match (call.name, call.site.arguments) {
            ("get.active.lane.mask", _) => {
                call.needs(result.scalar == Scalar::Int(1), "a vector of `i1` as its result")
            }
            ("masked.load", &[_, align, _, _]) | ("masked.store", &[_, _, align, _]) => call.needs(
                number(align).is_none_or(u64::is_power_of_two)
                    || self.waives(Change::MaskedAlignment),
                "an alignment that is a power of two",
            ),
            ("masked.gather", &[_, align, _, _]) | ("masked.scatter", &[_, _, align, _]) => call
                .needs(
                    number(align).is_none_or(|align| align.count_ones() <= 1)
                        || self.waives(Change::GatherAlignment),
                    "an alignment that is 0 or a power of two",
                ),
            ("lround" | "llround" | "lrint" | "llrint", &[value]) => {
                call.needs(shape(value).lanes == result.lanes, "as many results as values")
            }
            ("scmp" | "ucmp", &[left, _]) => call.needs(
                shape(left).lanes == result.lanes && result.scalar != Scalar::Int(1),
                "a result of at least 2 bits for each value",
            ),
            ("stepvector" | "experimental.stepvector", _) => call.needs(
                matches!(result.scalar, Scalar::Int(8..)),
                "a vector of integers of at least 8 bits",
            ),
            ("experimental.get.vector.length", &[_, factor, _]) => call.needs(
                module.signed_value(factor).is_none_or(|factor| factor > 0),
                "a positive factor",
            ),
            ("vector.insert" | "experimental.vector.insert", &[whole, part, index]) => {
                self.subvector(call, self.type_of(whole), self.type_of(part), index)
            }
            ("vector.extract" | "experimental.vector.extract", &[whole, index]) => {
                self.subvector(call, self.type_of(whole), call.result, index)
            }

            ("vector.splice" | "experimental.vector.splice", &[_, _, index]) => {
                let length = self.least_length(call.result);
                let index = module.signed_value(index).unwrap_or(0).into();
                call.needs(
                    (-length..length).contains(&index) || self.waives(Change::CheckedSplice),
                    "an index within the vector",
                )
            }
            ("vector.splice.left" | "vector.splice.right", &[_, _, index]) => {
                let last = self.least_length(call.result) - i128::from(call.name.ends_with("left"));
                call.needs(
                    i128::from(number(index).unwrap_or(0)) <= last
                        || self.waives(Change::CheckedSplice),
                    "an index within the vector",
                )
            }
            (
                "vector.partial.reduce.add"
                | "vector.partial.reduce.fadd"
                | "experimental.vector.partial.reduce.add",
                &[_, input],
            ) => {
                let lengths = shape(input).lanes.zip(result.lanes);
                call.needs(
                    lengths.is_none_or(|((input, _), (sums, _))| input.is_multiple_of(sums)),
                    "an input whose length is a multiple of the result's",
                )
            }
            ("experimental.vector.match", &[values, needles, _]) => call.needs(
                shape(values).is_int()
                    && shape(values).scalar == shape(needles).scalar
                    && !shape(needles).is_scalable(),
                "two vectors of one type of integer, the second of a fixed length",
            ),
            _ => Ok(()),
        }
    }

    /// The fewest elements that a vector of type `ty` can have in this function.
    fn least_length(&self, ty: TypeId) -> i128 {
        let (length, scalable) = self.shape(ty).lanes.unwrap_or_default();
        let attributes = self.module[self.function].attributes;
        let vscale = match self.module.attribute(attributes, AttributeKind::VscaleRange) {
            Some(Argument::Ints(least, _)) if scalable => least,
            _ => 1,
        };
        i128::from(length) * i128::from(vscale)
    }

    fn subvector(&self, call: &IntrinsicCall, whole: TypeId, part: TypeId, index: Value) -> Check {
        let same_element = self.module.scalar_type(whole) == self.module.scalar_type(part);
        call.needs(same_element, "vectors of one element type")?;
        let (Some(whole), Some(part), Some(index)) =
            (self.shape(whole).lanes, self.shape(part).lanes, self.module.unsigned_value(index))
        else {
            return Ok(());
        };
        let fits = whole.1 != part.1 || index.saturating_add(part.0.into()) <= whole.0.into();
        call.needs(
            index.is_multiple_of(part.0.into()) && fits || self.waives(Change::CheckedSubvector),
            "an index within the vector that is a multiple of the part's length",
        )
    }

    pub(super) fn matrix(&self, call: &IntrinsicCall) -> Check {
        let number = |value| self.module.unsigned_value(value).unwrap_or(0);
        let (matrix, rows, columns, stride) = match (call.name, call.site.arguments) {
            ("matrix.multiply", &[_, _, rows, _, columns]) | (_, &[_, rows, columns]) => {
                (call.result, rows, columns, None)
            }
            (_, &[_, stride, _, rows, columns]) => (call.result, rows, columns, Some(stride)),
            (_, &[matrix, _, stride, _, rows, columns]) => {
                (self.type_of(matrix), rows, columns, Some(stride))
            }
            _ => return Ok(()),
        };
        let shape = self.shape(matrix);
        let operands = call.site.arguments.iter().map(|&it| self.shape(self.type_of(it)));
        call.needs(
            (shape.is_int() || shape.is_float())
                && operands.filter(|it| it.lanes.is_some()).all(|it| it.scalar == shape.scalar),
            "matrices of one type of number",
        )?;
        let size = number(rows).saturating_mul(number(columns));
        call.needs(
            shape.lanes.is_some_and(|(length, _)| u64::from(length) == size),
            "a vector with an element for each row and column",
        )?;
        if let ("matrix.multiply", &[left, right, _, inner, _]) = (call.name, call.site.arguments) {
            let has_size = |matrix, side| {
                let lanes = self.shape(self.type_of(matrix)).lanes;
                lanes.is_some_and(|(length, _)| {
                    u64::from(length) == number(side).saturating_mul(number(inner))
                })
            };
            call.needs(
                (has_size(left, rows) && has_size(right, columns))
                    || self.waives(Change::CheckedMatrixOperands),
                "operands with an element for each of their rows and columns",
            )?;
        }
        let stride = stride.and_then(|stride| self.module.unsigned_value(stride));
        call.needs(stride.is_none_or(|it| it >= number(rows)), "a stride of at least one column")
    }
}
