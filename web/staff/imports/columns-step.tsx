import { Alert, Button, Card, Checkbox, Group, List, NumberInput, Stack, Text, Title } from '@mantine/core';
import { IconHelpCircle } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type FileLayout, IGNORE, type LayoutChoice, type SheetLayout } from '../../../src/contract/file-layout.ts';
import type { RowError } from '../../../src/contract/spreadsheets.ts';
import { useFaultText } from './file-errors.tsx';
import { SheetColumns } from './sheet-columns.tsx';

interface ColumnsStepProps {
  layout: FileLayout;
  /** What the server needs to be told. */
  questions: RowError[];
  choice: LayoutChoice;
  /** Answers about an earlier file, which may be this one before it was mended. */
  earlier: LayoutChoice['columns'];
  busy: boolean;
  onChoose: (choice: LayoutChoice) => void;
  onClose?: () => void;
}

/** Shows the file's first rows under our guess, and lets the organiser say what is what. */
export function ColumnsStep({
  layout,
  questions,
  choice,
  earlier,
  busy,
  onChoose,
  onClose,
}: ColumnsStepProps): ReactNode {
  const { t } = useTranslation('reading');
  const wording = useFaultText();
  const { sheets } = layout;
  const guessedNames = sheets.filter(({ used }) => used).map(({ name }) => name);
  const [names, setNames] = useState(guessedNames);
  const [changed, setChanged] = useState({ ...(questions.length > 0 && earlier), ...choice.columns });
  const [headingRow, setHeadingRow] = useState<number | string>();
  const chosen = sheets.filter(({ name }) => names.includes(name));
  const tables = chosen.filter((sheet) => sheet === chosen.find((other) => idsOf(other) === idsOf(sheet)));
  const otherRow = typeof headingRow === 'number' && headingRow !== tables[0]?.headingRow;

  function apply(): void {
    const saysSheets = choice.sheets || names.join() !== guessedNames.join() || sheets.some(({ question }) => question);
    const said = chosen
      .flatMap(({ columns }) => columns)
      .filter(({ id, question }) => question || Object.hasOwn(changed, id))
      .map(({ id, meaning }) => [id, Object.hasOwn(changed, id) ? changed[id]! : (meaning ?? IGNORE)] as const);
    onChoose({
      sheets: saysSheets ? names : undefined,
      // Other headings make other columns.
      ...(otherRow ? { headingRow } : { headingRow: choice.headingRow, columns: Object.fromEntries(said) }),
    });
  }

  return (
    <Card component="section" aria-label={t('title')}>
      <Stack>
        <div>
          <Title order={2}>{t('title')}</Title>
          <Text c="dimmed">{t('hint')}</Text>
        </div>
        {questions.length > 0 && (
          <Alert color="yellow" icon={<IconHelpCircle aria-hidden />}>
            <List size="sm" spacing={4} listStyleType="none" p={0}>
              {[...new Set(questions.map(wording))].map((text) => (
                <List.Item key={text}>{text}</List.Item>
              ))}
            </List>
          </Alert>
        )}
        {sheets.length > 1 && (
          <Checkbox.Group label={t('sheetsToRead')} value={names} onChange={setNames}>
            <Group mt={6}>
              {sheets.map(({ name, hidden }) => (
                <Checkbox key={name} value={name} label={hidden ? t('hiddenSheet', { name }) : name} />
              ))}
            </Group>
          </Checkbox.Group>
        )}
        {tables.map((sheet) => (
          <SheetColumns
            key={sheet.name}
            sheet={sheet}
            caption={
              sheets.length > 1 ? chosen.filter((other) => idsOf(other) === idsOf(sheet)).map(({ name }) => name) : []
            }
            meanings={layout.meanings}
            changed={changed}
            onChange={(id, meaning) => setChanged({ ...changed, [id]: meaning })}
          />
        ))}
        <Group justify="space-between" align="flex-end">
          <NumberInput
            label={t('headingRow')}
            description={t('headingRowHint')}
            min={0}
            allowDecimal={false}
            allowNegative={false}
            hideControls
            w={220}
            value={headingRow ?? tables[0]?.headingRow ?? ''}
            onChange={setHeadingRow}
          />
          <Group gap="xs">
            {onClose && (
              <Button variant="default" onClick={onClose}>
                {t('cancel')}
              </Button>
            )}
            <Button onClick={apply} loading={busy} disabled={names.length === 0}>
              {t('apply')}
            </Button>
          </Group>
        </Group>
      </Stack>
    </Card>
  );
}

function idsOf({ columns }: SheetLayout): string {
  return columns.map(({ id }) => id).join('\n');
}
