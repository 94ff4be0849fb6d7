//! Writing Markdown in which the input's text stays text.

/// On one line, with nothing in it that a code host would format, link or notify anyone of.
pub(crate) fn text(words: &str) -> String {
    let line = Vec::from_iter(words.split_whitespace()).join(" ");
    let mut written = String::new();
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let begins_link = c == ':' && after.starts_with("//")
            || c == '.' && before.get(at.saturating_sub(3)..).is_some_and(|it| it.eq_ignore_ascii_case("www"));
        match c {
            '<' => written += "&lt;",
            '>' => written += "&gt;",
            '&' => written += "&amp;",
            // Mentions and references are found after escapes are undone, so a space of no width has to part them.
            '@' | '#' => written.extend([c].into_iter().chain("&#8203;".chars())),
            _ if begins_link => written.extend("&#8203;".chars().chain([c])),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => written.extend(['\\', c]),
            _ => written.push(c),
        }
    }
    written
}

/// A fenced block that none of its lines can close.
pub(crate) fn block(language: &str, content: &str) -> String {
    let longest = content.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", content.trim_end())
}

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;

/// As many of the sections as a comment holds.
pub(crate) fn comment(sections: Vec<String>) -> String {
    let (mut written, total) = (String::new(), sections.len());
    for (index, section) in sections.into_iter().enumerate() {
        if written.len() + section.len() > LONGEST_COMMENT {
            written += &format!("… and {} more entries, which a comment cannot hold.\n\n", total - index);
            break;
        }
        written += section.trim_end();
        written += "\n\n";
    }
    written.pop();
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_text_is_markup() {
        assert_eq!(text("default/web-0 (2 of 3)."), "default/web-0 (2 of 3).");
        assert_eq!(text("[a](b) <i>\n# *c* |"), r"\[a\](b) &lt;i&gt; #&#8203; \*c\* \|");
        assert_eq!(text("@all http://x www.y"), "@&#8203;all http&#8203;://x www&#8203;.y");
        assert_eq!(block("sh", "a\n````\nb"), "`````sh\na\n````\nb\n`````\n");
    }

    #[test]
    fn a_comment_says_what_it_cannot_hold() {
        let written = comment(vec!["x".repeat(25_000); 5]);
        assert!(written.len() < LONGEST_COMMENT && written.contains("3 more entries"));
    }
}
