import { Button, Card, FileButton, Group, Menu, Progress, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconChevronDown, IconDownload, IconFileSpreadsheet } from '@tabler/icons-react';
import { type DragEvent, type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_FILE_BYTES, MAX_ROWS } from '../../../src/contract/import-limits.ts';
import { apiUrl } from '../../ui/address.ts';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import type { Importing } from './use-import.ts';

type FileStepProps = Pick<Importing<unknown, unknown>, 'file' | 'progress' | 'choose'> & { columns: string };

export function FileStep({ file, progress, choose, columns }: FileStepProps): ReactNode {
  const { t } = useTranslation('imports');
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
            {t('limits', { rows: format.number(MAX_ROWS), megabytes: MAX_FILE_BYTES / 2 ** 20 })}
          </Text>
        </Stack>
        <FileButton
          onChange={take}
          resetRef={forget}
          accept=".csv,.xlsx,.txt,.tsv"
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
    </Card>
  );
}

/** The first half of the bar is the upload. The server's share cannot be known, and is shown as under way. */
function Working({ step, sent }: NonNullable<FileStepProps['progress']>): ReactNode {
  const { t } = useTranslation('imports');
  const words = sent < 1 ? t('sending', { percent: Math.round(sent * 100) }) : t(step);
  return (
    <Stack gap={4} mt="md" role="status" data-loading>
      <Progress.Root size="lg">
        <Progress.Section value={sent * 50} aria-label={words} />
        {sent >= 1 && <Progress.Section value={50} animated withAria={false} />}
      </Progress.Root>
      <Text size="sm">{words}</Text>
    </Stack>
  );
}

export function Download({ label, path }: { label: string; path: string }): ReactNode {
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
        {['xlsx', 'csv'].map((format) => (
          <Menu.Item key={format} component="a" download href={apiUrl(path, { format, language: currentLanguage() })}>
            {format === 'xlsx' ? 'Excel (XLSX)' : 'CSV'}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
