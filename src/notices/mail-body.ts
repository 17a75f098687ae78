import escape from 'escape-html';
import type { Letter, Section } from '../contract/notices.ts';
import type { Mail } from '../platform/mail.ts';

interface Stationery {
  language: string;
  heading: string;
  footer: string;
  baseUrl: string;
}

export function mailOf(letter: Letter, stationery: Stationery): Pick<Mail, 'subject' | 'text' | 'html'> {
  return { subject: letter.subject, text: plainText(letter, stationery), html: html(letter, stationery) };
}

function plainText({ sections, ...letter }: Letter, { heading, baseUrl }: Stationery): string {
  const body = ({ paragraphs, details }: Section): string[] => [
    ...paragraphs,
    details.map(({ label, value }) => `${label}: ${value}`).join('\n'),
  ];
  const link = ({ link }: Section): string => (link ? `${link.label}: ${baseUrl}${link.path}` : '');
  const parts = sections.flatMap((section, index) => [
    `${index + 1}. ${section.subject}`,
    ...body(section),
    link(section),
  ]);
  return [heading, ...body(letter), ...parts, link(letter)].filter(Boolean).join('\n\n');
}

/** Tables and inline styles, which is what mail programs understand. It loads nothing. */
function html(letter: Letter, { language, heading, footer, baseUrl }: Stationery): string {
  const { subject, link } = letter;
  const sections = letter.sections.map(
    (
      section,
    ) => `<h2 style="margin:20px 0 0;padding-top:16px;border-top:1px solid #ddd;font-size:17px;line-height:1.3">${escape(section.subject)}</h2>
${htmlBody(section)}
${section.link ? `<p style="margin:8px 0 0"><a href="${escape(baseUrl + section.link.path)}">${escape(section.link.label)}</a></p>` : ''}`,
  );
  return `<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escape(subject)}</title></head>
<body style="margin:0;padding:16px;background:#f3f4f6;color:#1a1a1a;font:16px/1.5 Arial,sans-serif">
<div style="max-width:560px;margin:0 auto;padding:24px;background:#fff;border-radius:12px">
<p style="margin:0;color:#555">${escape(heading)}</p>
<h1 style="margin:4px 0 16px;font-size:20px;line-height:1.3">${escape(subject)}</h1>
${[htmlBody(letter), ...sections].join('\n')}
<p style="margin:24px 0"><a href="${escape(baseUrl + link.path)}" style="display:inline-block;padding:12px 20px;border-radius:8px;background:#1f2937;color:#fff;font-weight:bold;text-decoration:none">${escape(link.label)}</a></p>
<p style="margin:0;color:#666;font-size:13px">${escape(footer)}</p>
</div></body></html>`;
}

function htmlBody({ paragraphs, details }: Section): string {
  const rows = details.map(
    ({ label, value }) =>
      `<tr><td style="padding:6px 16px 6px 0;color:#555;vertical-align:top">${escape(label)}</td><td style="padding:6px 0;vertical-align:top">${lines(value)}</td></tr>`,
  );
  return `${paragraphs.map((paragraph) => `<p>${lines(paragraph)}</p>`).join('\n')}
<table role="presentation" style="border-collapse:collapse;font:inherit">${rows.join('\n')}</table>`;
}

function lines(text: string): string {
  return escape(text).replaceAll('\n', '<br>');
}
