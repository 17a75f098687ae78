import fc from 'fast-check';

// None of these is an address that could be called: a field that takes one only ever gets a stand-in's.
const ODD_TEXTS = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '\u202e',
    '%',
    '_',
    '\\',
    '"',
    "'; --",
    '=1+1',
    '<b>',
    '{{a}}',
    '\r\nX: y',
    '../..',
  ],
  ...[
    '__proto__',
    'constructor',
    'null',
    'NaN',
    '-1',
    '1e400',
    '/',
    ' / ',
    'http://',
    '🦔'.repeat(150),
    'я'.repeat(3000),
  ],
  ...['0000-00-00', '2027-02-30', '24:00', 'P1Y', 'PT99999999999S', '2027-04-05T10:00:00', '+275760-09-13T00:00:00Z'],
];
const ODD_NUMBERS = [-1, 0, 0.5, 2 ** 31, 2 ** 53, -(2 ** 53), 1e308];
export const odd = fc.constantFrom(null, true, [], {}, [[]], [null], { length: 1 }, ...ODD_TEXTS, ...ODD_NUMBERS);

const ORDINARY_DAYS = ['2027-04-01', '2027-04-05', '2027-04-06', '2027-04-12'];
const EDGE_DAYS = ['0000-01-01', '0001-01-01', '1970-01-01', '2027-03-28', '2199-12-31', '9999-12-31'];
const day = mostly(fc.constantFrom(...ORDINARY_DAYS), fc.constantFrom(...EDGE_DAYS));
const time = fc.constantFrom('00:00:00Z', '10:00:00+03:00', '11:30:00.123456789-12:00', '23:59:59+23:59');

const SLOT_TIMES = { start: '2027-04-08T10:00:00+03:00', end: '2027-04-08T10:30:00+03:00' };

const BY_FORMAT = {
  date: day,
  'date-time': fc.tuple(day, time).map((parts) => parts.join('T')),
  email: fc.constantFrom('anna@example.com', `${'a'.repeat(200)}@example.com`, "o'neil+x@example.com"),
};

/** What the schema cannot say about a string, by the field's name. */
const BY_NAME = [
  [/timeZone/i, ['Europe/Moscow', 'Pacific/Kiritimati', 'Australia/Lord_Howe', 'UTC']],
  [/currency/i, ['RUB', 'RUB', 'JPY', 'KWD']],
  [/phone/i, ['+79001234567', '8 900 123-45-68', '+1']],
  [/cron/i, ['* * * * *', '0 0 30 2 *', '* * * * * *']],
  [
    /cursor/i,
    ['[]', '[0]', '[-1e99]', '["\\u0000",""]', '[null,null]', '{}'].map((key) =>
      Buffer.from(key).toString('base64url'),
    ),
  ],
];
const FOR_PATTERNS = [
  'PT0S',
  'PT1S',
  'P1D',
  'P3653D',
  '00:00',
  '09:00',
  '18:00',
  '23:59',
  '#0a7d55',
  '0',
  '1',
  '9'.repeat(15),
];

function mostly(usual, rare) {
  return fc.oneof({ arbitrary: usual, weight: 5 }, { arbitrary: rare, weight: 1 });
}

/**
 * Values for a JSON Schema: mostly ones that it admits, edges included, so that they reach the code behind the
 * validation, and now and then anything at all. `context` has `resolve`, `idsFor(name)` and a stand-in's `url`.
 */
export function valuesFor(schema, name, context) {
  return fc.oneof({ arbitrary: admitted(schema, name, context), weight: 14 }, { arbitrary: odd, weight: 1 });
}

function admitted(reference, name, context) {
  const schema = context.resolve(reference);
  const choices =
    schema.anyOf ?? schema.oneOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (choices) return fc.oneof(...choices.map((choice) => admitted(choice, name, context)));
  if (schema.enum || 'const' in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  switch (schema.type) {
    case 'object':
      return objects(schema, context);
    case 'array':
      return fc.array(valuesFor(schema.items ?? {}, name, context), {
        minLength: schema.minItems ?? 0,
        maxLength: 2 + (schema.minItems ?? 0),
      });
    case 'integer':
    case 'number':
      return mostly(
        fc.constantFrom(...(name === 'version' ? [1] : [1, 2, 30])),
        fc.constantFrom(schema.minimum ?? -1, schema.maximum ?? 2 ** 53 - 1),
      );
    case 'boolean':
      return fc.boolean();
    case 'string':
      return strings(schema, name, context);
    case 'null':
      return fc.constant(null);
    default:
      return odd;
  }
}

export function objects({ properties = {}, required = [] }, context) {
  const fields = Object.entries(properties).map(([name, field]) => {
    const values = valuesFor(field, name, context);
    return [name, required.includes(name) ? values : fc.oneof(fc.constant(undefined), fc.constant(undefined), values)];
  });
  return fc.record(Object.fromEntries(fields));
}

function strings({ format, pattern, maxLength = 300 }, name, { idsFor, url }) {
  if (format === 'uuid' || /(^id|Ids?)$/.test(name)) return idsFor(name);
  if (format === 'uri' || /url$/i.test(name)) return fc.constant(url);
  if (format === 'date-time' && SLOT_TIMES[name]) return mostly(fc.constant(SLOT_TIMES[name]), BY_FORMAT[format]);
  if (BY_FORMAT[format]) return BY_FORMAT[format];
  const known = BY_NAME.find(([matches]) => matches.test(name));
  if (known) return fc.constantFrom(...known[1]);
  const texts = ['Приём', 'true', 'ﷺ'.repeat(maxLength), 'я'.repeat(maxLength), ...ODD_TEXTS];
  const fitting = (candidates) =>
    candidates.filter((text) => text.length <= maxLength && new RegExp(pattern ?? '', 'u').test(text));
  return fc.constantFrom(...[fitting(texts), fitting(FOR_PATTERNS), texts].find((list) => list.length > 0));
}
