import { Anchor, Button, Card, FileButton, Group, Menu, Progress, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconChevronDown, IconDownload, IconFileSpreadsheet } from '@tabler/icons-react';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileLayout, LayoutChoice } from '../../../src/contract/file-layout.ts';
import { MAX_FILE_BYTES, MAX_ROWS } from '../../../src/contract/import-limits.ts';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import type { QueryOf } from '../../ui/routes.ts';
import { ColumnsStep } from './columns-step.tsx';
import { questionsOf } from './file-errors.tsx';
import { LeftOutNote } from './left-out.tsx';
import type { Importing } from './use-import.ts';

type FileStepProps = Omit<Importing<unknown, unknown>, 'setOptions'> & { columns: string };

/** Takes a file, and says how it was read. Its columns are shown only when there is a question, or on request. */
export function FileStep(props: FileStepProps): ReactNode {
  const { t } = useTranslation('reading');
  const { reading, error, progress, saved, choice, setChoice } = props;
  const [openFor, setOpenFor] = useState<FileLayout>();
  const [earlier, setEarlier] = useState<LayoutChoice['columns']>();
  const { layout, leftOut } = reading ?? {};
  const questions = questionsOf(error);
  const open = layout && !saved && (questions.length > 0 || openFor === layout);
  const sheets = layout?.sheets.filter(({ used }) => used) ?? [];

  return (
    <>
      <FileCard {...props}>
        {layout && !open && !progress && (
          <>
            {leftOut && <LeftOutNote {...leftOut} />}
            {!saved && (
              <Group gap="xs" mt="xs">
                <Anchor component="button" size="sm" onClick={() => setOpenFor(layout)}>
                  {t('open')}
                </Anchor>
                <Text c="dimmed" size="sm">
                  {sheets.length > 1 && t('sheetsRead', { names: sheets.map(({ name }) => name).join(', ') })}{' '}
                  {sheets.some(({ remembered }) => remembered) && t('remembered')}
                </Text>
              </Group>
            )}
          </>
        )}
      </FileCard>
      {open && (
        <ColumnsStep
          key={JSON.stringify(layout)}
          {...{ layout, questions, choice, earlier }}
          busy={!!progress}
          onChoose={(chosen) => {
            setEarlier({ ...earlier, ...chosen.columns });
            setChoice(chosen);
          }}
          onClose={questions.length > 0 ? undefined : () => setOpenFor(undefined)}
        />
      )}
    </>
  );
}

function FileCard({ file, progress, choose, columns, children }: FileStepProps & { children: ReactNode }): ReactNode {
  const { t } = useTranslation(['imports', 'reading']);
  const format = useFormat();
  const forget = useRef<() => void>(null);

  function take(chosen?: File | null): void {
    if (chosen && !progress) choose(chosen);
    // Otherwise choosing the same file again, once mended, would do nothing.
    forget.current?.();
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  }

  return (
    <Card
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
      style={{ borderStyle: file ? 'solid' : 'dashed' }}
    >
      <Group gap="md">
        <ThemeIcon variant="light" size={48} radius="xl" visibleFrom="xs">
          <IconFileSpreadsheet aria-hidden />
        </ThemeIcon>
        <Stack gap={0} flex="1 1 14rem" miw={0}>
          <Text fw={600}>{file?.name ?? t('dropHere')}</Text>
          <Text c="dimmed" size="sm">
            {t('reading:limits', { rows: format.number(MAX_ROWS), megabytes: MAX_FILE_BYTES / 2 ** 20 })}
          </Text>
        </Stack>
        <FileButton
          onChange={take}
          resetRef={forget}
          accept=".xlsx,.xlsm,.xls,.ods,.csv,.txt,.tsv"
          inputProps={{ 'aria-label': t('chooseFile') }}
        >
          {(button) => (
            <Button {...button} variant={file ? 'default' : 'filled'} disabled={!!progress}>
              {t(file ? 'chooseAnother' : 'chooseFile')}
            </Button>
          )}
        </FileButton>
      </Group>
      {!file && (
        <Text size="sm" mt="md">
          {columns}
        </Text>
      )}
      {progress && <Working {...progress} />}
      {children}
    </Card>
  );
}

/** Where each stage begins and ends on the bar, when the file is checked and when it is saved. */
const SHARES = {
  check: { sending: [0, 20], reading: [20, 75], checking: [75, 100], saving: [75, 100] },
  save: { sending: [0, 10], reading: [10, 35], checking: [35, 45], saving: [45, 100] },
} as const;

function Working({ stage, percent, saving }: NonNullable<FileStepProps['progress']>): ReactNode {
  const { t } = useTranslation('reading');
  const [from, to] = SHARES[saving ? 'save' : 'check'][stage];
  const words = t(`stage.${stage === 'reading' && percent === 0 ? 'opening' : stage}`, { percent });
  return (
    <Stack gap={4} mt="md" role="status" data-loading>
      <Progress size="lg" animated value={Math.round(from + ((to - from) * percent) / 100)} aria-label={words} />
      <Text size="sm">{words}</Text>
    </Stack>
  );
}

interface DownloadProps {
  label: string;
  url: (query: QueryOf<'get', '/people/export'>) => string;
}

export function Download({ label, url }: DownloadProps): ReactNode {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          variant="default"
          leftSection={<IconDownload size={18} aria-hidden />}
          rightSection={<IconChevronDown size={16} aria-hidden />}
        >
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {(['xlsx', 'csv'] as const).map((format) => (
          <Menu.Item key={format} component="a" download href={url({ format, language: currentLanguage() })}>
            {format === 'xlsx' ? 'Excel (XLSX)' : 'CSV'}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
