//! Lines up cells as kubectl does.

/// The rows of `kubectl get`.
pub fn table(rows: &[Vec<String>]) -> String {
    pad(rows, 6, 3)
}

/// The tab-separated text of `kubectl describe`.
pub fn align(text: &str) -> String {
    pad(&text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect::<Vec<_>>(), 0, 2)
}

/// A row's last cell is in no column. A column runs down until a row has no cell in it, and then starts afresh.
fn pad(rows: &[Vec<String>], least_width: usize, gap: usize) -> String {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let is_in_column = |row: &Vec<String>| column + 1 < row.len();
        let mut lines = lines.iter_mut();
        for run in rows.chunk_by(|a, b| is_in_column(a) && is_in_column(b)) {
            let cells = run.iter().filter(|row| is_in_column(row));
            let width = cells.map(|row| least_width.max(row[column].chars().count() + gap)).max().unwrap_or(0);
            for (row, line) in run.iter().zip(&mut lines) {
                let cell = row.get(column).map_or("", String::as_str);
                line.push_str(cell);
                line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.chars().count())));
            }
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
