import { ActionIcon } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { confirm } from './confirm.ts';
import { useAction } from './queries.ts';

export function RenameButton({ name, onClick }: { name: string; onClick: () => void }): ReactNode {
  const { t } = useTranslation('people');
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={`${t('rename')}: ${name}`}
      title={t('rename')}
      onClick={onClick}
    >
      <IconPencil size={18} aria-hidden />
    </ActionIcon>
  );
}

interface RemoveButtonProps {
  onRemove: () => Promise<unknown>;
  name: string;
  action: string;
  /** What will follow, shown before it is done. */
  warning: string;
}

export function RemoveButton({ onRemove, name, action, warning }: RemoveButtonProps): ReactNode {
  const remove = useAction(onRemove);
  async function ask(): Promise<void> {
    if (await confirm({ title: name, message: warning, action, danger: true })) remove.mutate();
  }
  return <TrashButton name={name} action={action} loading={remove.isPending} onClick={() => void ask()} />;
}

interface TrashButtonProps extends Pick<RemoveButtonProps, 'name' | 'action'> {
  loading?: boolean;
  onClick: () => void;
}

export function TrashButton({ name, action, loading, onClick }: TrashButtonProps): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="red"
      size="lg"
      aria-label={`${action}: ${name}`}
      title={action}
      loading={loading}
      onClick={onClick}
    >
      <IconTrash size={18} aria-hidden />
    </ActionIcon>
  );
}
