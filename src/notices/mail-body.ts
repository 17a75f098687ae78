import escape from 'escape-html';
import type { Letter } from '../contract/notices.ts';

export interface Stationery {
  language: string;
  heading: string;
  footer: string;
  baseUrl: string;
}

export function plainText({ paragraphs, details, link }: Letter, { heading, baseUrl }: Stationery): string {
  const table = details.map(({ label, value }) => `${label}: ${value}`).join('\n');
  return [heading, ...paragraphs, table, `${link.label}: ${baseUrl}${link.path}`].filter(Boolean).join('\n\n');
}

/** Tables and inline styles, which is what mail programs understand. It loads nothing. */
export function html(
  { subject, paragraphs, details, link }: Letter,
  { language, heading, footer, baseUrl }: Stationery,
): string {
  const rows = details.map(
    ({ label, value }) =>
      `<tr><td style="padding:6px 16px 6px 0;color:#555;vertical-align:top">${escape(label)}</td><td style="padding:6px 0">${lines(value)}</td></tr>`,
  );
  return `<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escape(subject)}</title></head>
<body style="margin:0;padding:16px;background:#f3f4f6;color:#1a1a1a;font:16px/1.5 Arial,sans-serif">
<div style="max-width:560px;margin:0 auto;padding:24px;background:#fff;border-radius:12px">
<p style="margin:0;color:#555">${escape(heading)}</p>
<h1 style="margin:4px 0 16px;font-size:20px;line-height:1.3">${escape(subject)}</h1>
${paragraphs.map((paragraph) => `<p>${lines(paragraph)}</p>`).join('\n')}
<table role="presentation" style="border-collapse:collapse;font:inherit">${rows.join('\n')}</table>
<p style="margin:24px 0"><a href="${escape(baseUrl + link.path)}" style="display:inline-block;padding:12px 20px;border-radius:8px;background:#1f2937;color:#fff;font-weight:bold;text-decoration:none">${escape(link.label)}</a></p>
<p style="margin:0;color:#666;font-size:13px">${escape(footer)}</p>
</div></body></html>`;
}

function lines(text: string): string {
  return escape(text).replaceAll('\n', '<br>');
}
