import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FamilyList } from '../../ui/family/family-list.tsx';
import { PageHeader } from '../../ui/page-header.tsx';

export default function FamilyScreen(): ReactNode {
  const { t } = useTranslation(['family', 'account']);
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} back={{ to: '/account', label: t('account:title') }} />
      <FamilyList />
    </>
  );
}
