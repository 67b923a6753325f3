//! The arithmetic of an `#if`.

use std::iter::Peekable;

use crate::number::integer;

/// Those with two operands, from the loosest to the tightest.
const OPERATORS: [&str; 6] = ["||", "&&", "== !=", "< <= > >=", "+ -", "* / %"];

/// More than anyone writes, and few enough for the stack.
const MOST_TOKENS: usize = 256;

pub fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn tokens(text: &str) -> Vec<&str> {
    let mut rest = text.trim();
    let next = || {
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let is_pair =
            ["||", "&&", "==", "!=", "<=", ">="].iter().any(|pair| rest.starts_with(pair));
        let (token, after) =
            rest.split_at(word.max(rest.chars().next()?.len_utf8() + usize::from(is_pair)));
        rest = after.trim_start();
        Some(token)
    };
    std::iter::from_fn(next).collect()
}

/// `None` if it is not understood. A name counts as 0.
pub fn evaluate(text: &str) -> Option<i128> {
    let mut tokens =
        Some(tokens(text)).filter(|all| all.len() <= MOST_TOKENS)?.into_iter().peekable();
    operation(&mut tokens, 0).filter(|_| tokens.next().is_none())
}

fn operation(tokens: &mut Peekable<std::vec::IntoIter<&str>>, level: usize) -> Option<i128> {
    let Some(operators) = OPERATORS.get(level) else {
        return match tokens.next()? {
            "!" => Some((operation(tokens, level)? == 0).into()),
            "-" => operation(tokens, level)?.checked_neg(),
            "(" => operation(tokens, 0).filter(|_| tokens.next() == Some(")")),
            name if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') => Some(0),
            octal if octal.starts_with('0') && !octal.contains(['x', 'X']) => {
                i128::from_str_radix(octal, 8).ok()
            }
            number => integer(number),
        };
    };
    let mut left = operation(tokens, level + 1)?;
    while let Some(operator) = tokens.next_if(|token| operators.split(' ').any(|it| it == *token)) {
        let right = operation(tokens, level + 1)?;
        left = match operator {
            "||" => (left != 0 || right != 0).into(),
            "&&" => (left != 0 && right != 0).into(),
            "+" => left.checked_add(right)?,
            "-" => left.checked_sub(right)?,
            "*" => left.checked_mul(right)?,
            "/" => left.checked_div(right)?,
            "%" => left.checked_rem(right)?,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            "<=" => (left <= right).into(),
            ">" => (left > right).into(),
            _ => (left >= right).into(),
        };
    }
    Some(left)
}
