//! Reads a table: cells between tabs, a header row, and comment lines that begin with `#`.

use std::fs;

/// One `.tsv` file of this directory.
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// A row, whose cells are found by the name of their column.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    header: &'a [String],
    cells: &'a [String],
}

impl Table {
    pub fn read(name: &str) -> Table {
        let path = format!("grammar/{name}.tsv");
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let mut lines = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
        let header = lines.next().unwrap_or_default();
        let rows: Vec<_> = lines.collect();
        for row in &rows {
            assert_eq!(row.len(), header.len(), "{path}: wrong number of cells in {row:?}");
        }
        Table { header, rows }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|cells| Row { header: &self.header, cells })
    }

    /// The rows that have `value` in `column`.
    pub fn with<'a>(&'a self, column: &'a str, value: &'a str) -> impl Iterator<Item = Row<'a>> {
        self.rows().filter(move |row| row.get(column) == value)
    }
}

impl<'a> Row<'a> {
    pub fn get(self, column: &str) -> &'a str {
        self.find(column).unwrap_or_else(|| panic!("no column `{column}` among {:?}", self.header))
    }

    /// The cell in a column that not every table has.
    pub fn find(self, column: &str) -> Option<&'a str> {
        let index = self.header.iter().position(|name| name == column)?;
        Some(&self.cells[index])
    }
}
