// Personnel systems export 00417 as the number 417 with the format `00000`. The library reads formats only for dates.

/** For each cell style of `styles.xml`, how many digits it pads a number to; 0 when it does not. */
export function paddedWidths(styles: string): number[] {
  const formats = tags(styles, 'numFmt').filter((format) => /^0{2,64}$/.test(attribute(format, 'formatCode')));
  const widths = new Map(formats.map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode').length]));
  const cellStyles = styles.slice(styles.indexOf('<cellXfs'), styles.indexOf('</cellXfs>'));
  return tags(cellStyles, 'xf').map((style) => widths.get(attribute(style, 'numFmtId')) ?? 0);
}

/** A sheet's XML, with such numbers turned into the text that is shown. */
export function withZeros(sheet: string, widths: number[]): string {
  if (!widths.some(Boolean)) return sheet;
  return sheet.replace(/(<c [^<>]*)><v>(\d+)<\/v>/g, (whole, cell: string, digits: string) => {
    const width = widths[Number(attribute(cell, 's'))] ?? 0;
    if (digits.length >= width || !['', 'n'].includes(attribute(cell, 't'))) return whole;
    return `${cell.replace(' t="n"', '')} t="str"><v>${digits.padStart(width, '0')}</v>`;
  });
}

function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<${name}\\b[^<>]*>`, 'g')) ?? [];
}

function attribute(tag: string, name: string): string {
  return tag.split(` ${name}="`, 2)[1]?.split('"', 1)[0] ?? '';
}
