function cell(value: string | null): string {
  // A spreadsheet runs a cell that starts like a formula, and participants choose some of these values.
  const text = /^(\s*[=+\-@]|[\t\r\n])/.test(value ?? "") ? `'${value}` : (value ?? "");
  return `"${text.replaceAll('"', '""')}"`;
}

export const csv = (rows: (string | null)[][]): string => rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
