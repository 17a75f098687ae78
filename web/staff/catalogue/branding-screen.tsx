import { Button, Card, ColorInput, FileButton, Group, Image, Input, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { Form } from '../../ui/form.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAction } from '../../ui/queries.ts';
import { useInstallation } from '../../ui/session.ts';

const MAX_LOGO_KB = 256;
const LOGO_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/svg+xml'];
const SWATCHES = ['#0d8a7b', '#1864ab', '#5f3dc4', '#a61e4d', '#c92a2a', '#d9480f', '#2b8a3e'];

export default function BrandingScreen(): ReactNode {
  const { t } = useTranslation('catalogue');
  const saved = useInstallation();
  const form = useForm({
    // The logo is undefined until another is chosen, and null once it is removed.
    initialValues: { name: saved.name, colour: saved.colour ?? '', logo: undefined as string | null | undefined },
  });
  const save = useAction(
    () => api.patch('/installation', { body: { ...form.values, colour: form.values.colour || null } }),
    {
      done: t('saved'),
      form,
    },
  );
  const logo = form.values.logo === undefined ? saved.logo : form.values.logo;
  const forgetFile = useRef<() => void>(null);

  function choose(file: File | null): void {
    if (!file) return;
    forgetFile.current?.();
    if (!LOGO_TYPES.includes(file.type) || file.size > MAX_LOGO_KB * 1024)
      return form.setFieldError('logo', t('branding.logoWrong', { size: MAX_LOGO_KB }));
    const reader = new FileReader();
    reader.onload = () => form.setFieldValue('logo', reader.result as string);
    reader.readAsDataURL(file);
  }

  return (
    <>
      <PageHeader title={t('branding.title')} description={t('branding.about')} />
      <Card maw={560}>
        <Form layout="start" busy={save.isPending} onSubmit={form.onSubmit(() => save.mutate())}>
          <TextInput label={t('name')} required maxLength={80} {...form.getInputProps('name')} />
          <ColorInput
            label={t('branding.colour')}
            description={t('branding.colourHint')}
            placeholder={t('branding.standard')}
            withEyeDropper={false}
            swatches={SWATCHES}
            {...form.getInputProps('colour')}
          />
          <Input.Wrapper
            label={t('branding.logo')}
            labelElement="div"
            description={t('branding.logoHint', { size: MAX_LOGO_KB })}
            error={form.errors.logo}
          >
            <Group gap="xs" my="xs">
              {logo && <Image src={logo} alt={t('branding.logo')} h={48} w="auto" maw={200} fit="contain" />}
              <FileButton accept={LOGO_TYPES.join()} resetRef={forgetFile} onChange={choose}>
                {(button) => (
                  <Button variant="default" {...button}>
                    {t('branding.chooseLogo')}
                  </Button>
                )}
              </FileButton>
              {logo && (
                <Button variant="subtle" color="red" onClick={() => form.setFieldValue('logo', null)}>
                  {t('branding.removeLogo')}
                </Button>
              )}
            </Group>
          </Input.Wrapper>
        </Form>
      </Card>
    </>
  );
}
