import type { ComponentChildren, JSX } from "preact";

interface Props {
  label: string;
  columns: ComponentChildren[];
  /** The first cell of each names its row. */
  rows: ComponentChildren[][];
}

/** A table of figures that scrolls sideways by itself, by keyboard too, on a narrow screen. */
export function Table({ label, columns, rows }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard
    <section class="figures" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
