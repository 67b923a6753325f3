//! The arithmetic of an `#if`.

use std::iter::Peekable;

use crate::number::integer;

/// The binary operators, from the lowest precedence to the highest.
const OPERATORS: [&str; 6] = ["||", "&&", "== !=", "< <= > >=", "+ -", "* / %"];

/// The longest expression that is evaluated. The limit keeps the recursion from overflowing the
/// stack.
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

/// The value of an expression, or `None` if it is invalid. A name counts as 0.
pub fn evaluate(text: &str) -> Option<i128> {
    let tokens = tokens(text);
    if tokens.len() > MOST_TOKENS {
        return None;
    }
    let mut tokens = tokens.into_iter().peekable();
    let value = operation(&mut tokens, 0)?;
    tokens.next().is_none().then_some(value)
}

fn operation(tokens: &mut Peekable<std::vec::IntoIter<&str>>, level: usize) -> Option<i128> {
    let Some(operators) = OPERATORS.get(level) else {
        return match tokens.next()? {
            "!" => Some((operation(tokens, level)? == 0).into()),
            "-" => operation(tokens, level)?.checked_neg(),
            "(" => {
                let value = operation(tokens, 0)?;
                (tokens.next() == Some(")")).then_some(value)
            }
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
