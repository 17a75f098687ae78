import * as XLSX from '@e965/xlsx';
import { isArchive, partsOf } from './archive.ts';
import { badFile } from './faults.ts';
import type { Grid } from './grid.ts';
import { type Book, rowsOf } from './sheet-rows.ts';
import { cellCounter, MAX_SHEET_ROWS, tooManyRows } from './size-limits.ts';

const OPTIONS = { dense: true, cellNF: true, cellText: false, cellHTML: false, raw: true };

/** What the library has and does not declare. */
const { parse_zip: parseParts, CFB: container } = XLSX as unknown as {
  parse_zip: (parts: object, options: XLSX.ParsingOptions) => XLSX.WorkBook;
  CFB: { utils: { cfb_new: () => object; cfb_add: (to: object, path: string, content: Buffer, how: object) => void } };
};

/** XLSX, XLS and ODS from their bytes, and a web page or Excel's XML from its text. */
export async function readWorkbook(source: Buffer | string): Promise<Grid[]> {
  // An XLS from 1C 7.7 or Excel 95 has its text in a Windows code page.
  if (typeof source !== 'string' && !isArchive(source))
    XLSX.set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  const { workbook, hidden, hasCharts } =
    typeof source !== 'string' && isArchive(source) ? unpack(source) : parse(source);
  const properties: (XLSX.WBProps & { CalcPr?: { fullCalcOnLoad?: unknown } }) | undefined = workbook.Workbook;
  const book: Book = {
    from1904: !!properties?.WBProps?.date1904,
    uncalculated: /^(1|true)$/.test(String(properties?.CalcPr?.fullCalcOnLoad)),
    count: cellCounter(),
  };
  return workbook.SheetNames.map((name, at) => {
    const sheet = workbook.Sheets[name];
    // The library passes over a sheet that it cannot parse, which does no harm only if that is a chart.
    if (!sheet && !hasCharts) throw badFile('unreadable');
    const chart = !sheet || sheet['!type'] === 'chart';
    const isHidden = hidden?.[at] ?? !!properties?.Sheets?.[at]?.Hidden;
    return { name, hidden: isHidden, chart, rows: chart ? [] : rowsOf(sheet, book) };
  });
}

type Parsed = { workbook: XLSX.WorkBook; hidden?: boolean[]; hasCharts?: boolean };

function parse(source: Buffer | string): Parsed {
  try {
    const options = typeof source === 'string' ? ({ type: 'string' } as const) : { cellStyles: true };
    return { workbook: XLSX.read(source, { ...OPTIONS, ...options }) };
  } catch (error) {
    throw badFile(/password|encrypt/i.test(String(error)) ? 'password' : 'unreadable');
  }
}

/** The library would unpack without a limit, so it is handed the parts. */
function unpack(bytes: Buffer): Parsed {
  const parts = container.utils.cfb_new();
  let [outlined, hasCharts] = [false, false];
  let hidden: boolean[] | undefined;
  for (const part of partsOf(bytes).parts) {
    const path = part.entryName.replaceAll('\\', '/');
    const content = part.getData();
    if (/worksheets\/[^/]+$/i.test(path)) {
      if (filledRows(content) > MAX_SHEET_ROWS) throw tooManyRows();
      outlined ||= content.includes(' outlineLevel="1"');
    }
    hasCharts ||= path.includes('chartsheets/');
    if (path === 'content.xml')
      hidden = content.includes('table:display="false"') ? hiddenTables(content.toString('latin1')) : [];
    if (path === 'META-INF/manifest.xml' && content.includes('encryption-data')) throw badFile('password');
    container.utils.cfb_add(parts, `/${path}`, content, { unsafe: true });
  }
  // In XLSX, a formula with no value is a stub and the outline comes with the styles. ODS has stubs by the million,
  // and formats that only its shown text reveals.
  const options = hidden ? { cellText: true } : { sheetStubs: true, cellStyles: outlined };
  return { workbook: parseParts(parts, { ...OPTIONS, ...options }), hidden, hasCharts };
}

/** Counting is many times quicker than reading the cells. */
function filledRows(sheet: Buffer): number {
  let count = 0;
  for (let from = 0, to; count <= MAX_SHEET_ROWS && (to = sheet.indexOf('</row>', from)) >= 0; from = to + 1) {
    const row = sheet.subarray(from, to);
    if (row.includes('</v>') || row.includes('</is>')) count++;
  }
  return count;
}

/** For each sheet of an ODS file, whether its style hides it, which the library does not report. */
function hiddenTables(xml: string): boolean[] {
  const hiding = /<style:style style:name="([^"<]*)"[^<>]*>\s*<style:table-properties[^<>]* table:display="false"/g;
  const styles = new Set([...xml.matchAll(hiding)].map(([, name]) => name));
  const tables = [...xml.matchAll(/<table:table [^<>]*[^/]>/g)];
  return tables.map(([tag]) => styles.has(/ table:style-name="([^"]*)"/.exec(tag)?.[1]));
}
