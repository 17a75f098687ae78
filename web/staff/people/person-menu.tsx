import { Menu, Modal } from '@mantine/core';
import { type ReactNode, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Person } from '../../../src/contract/people.ts';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { FamilyList } from '../../ui/family/family-list.tsx';
import { useAction } from '../../ui/queries.ts';
import { CodeDialog } from './code-dialog.tsx';
import { DataMenu } from './data-menu.tsx';

export function PersonMenu({ person, onEdit }: { person: Person; onEdit: () => void }): ReactNode {
  const { t } = useTranslation('people');
  const { id, name, active } = person;
  const [dialog, setDialog] = useState<'code' | 'family' | null>(null);
  const close = (): void => setDialog(null);
  const toggle = useAction(() => api.patch('/people/{id}', { id, body: { active: !active } }), { done: t('saved') });

  async function askToDeactivate(): Promise<void> {
    const question = { title: name, message: t('deactivateHint'), action: t('deactivate') };
    if (await confirm({ ...question, danger: true })) toggle.mutate();
  }

  return (
    <>
      <DataMenu of={person} eraseHint={t('eraseHint')}>
        <Menu.Item onClick={onEdit}>{t('edit')}</Menu.Item>
        <Menu.Item onClick={() => setDialog('family')}>{t('family')}</Menu.Item>
        {active && (
          <Menu.Item onClick={() => setDialog('code')}>{t(person.hasCode ? 'replaceCode' : 'issueCode')}</Menu.Item>
        )}
        <Menu.Item onClick={() => (active ? void askToDeactivate() : toggle.mutate())}>
          {t(active ? 'deactivate' : 'activate')}
        </Menu.Item>
      </DataMenu>
      {dialog === 'code' && <CodeDialog person={person} onClose={close} />}
      {dialog === 'family' && (
        <Modal opened size={600} title={t('familyOf', { name })} onClose={close} closeOnClickOutside={false}>
          <Suspense>
            <FamilyList
              ownerId={id}
              moreFor={(dependant) => <DataMenu of={dependant} eraseHint={t('eraseDependantHint')} />}
            />
          </Suspense>
        </Modal>
      )}
    </>
  );
}
