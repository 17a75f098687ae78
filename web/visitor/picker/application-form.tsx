import { Card, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Application } from '../../../src/contract/bookings.ts';
import type { Wire } from '../../../src/contract/common.ts';
import type { Me } from '../../../src/contract/people.ts';
import { Form } from '../../ui/form.tsx';
import { authorOf } from '../../ui/page-owner.ts';
import { fieldErrors } from '../../ui/problems.ts';
import { useMe } from '../../ui/session.ts';
import { SignInPanel } from '../../ui/sign-in/sign-in-panel.tsx';
import { ConsentBox } from '../../ui/visitor/consent-box.tsx';
import { useDraft } from './draft.ts';
import { EmailField } from './email-field.tsx';
import type { ChosenFlow } from './flow.ts';
import { type Party, PartyNames } from './party.tsx';
import { answersTo, QuestionField } from '../../ui/questions.tsx';

interface Props {
  flow: ChosenFlow;
  party?: Party;
  /** The last refusal, whose field errors are shown. */
  error: unknown;
  onSend: (application: Wire<typeof Application>) => void;
  /** Fields that come before the person's own. */
  first?: ReactNode;
  /** Shown in place of signing in, when there is nothing left to sign in for. */
  instead?: ReactNode;
  /** The submit button. */
  children: ReactNode;
}

/** Contact data, questions, a comment and consent. Someone unknown signs in first, without leaving the step. */
export function ApplicationForm(props: Props): ReactNode {
  const me = useMe();
  if (!me && props.instead) return props.instead;
  return (
    <Card>
      {me ? (
        <Fields key={authorOf(me)} me={me} {...props} />
      ) : (
        <Suspense>
          <SignInPanel event={props.flow.catalogue.event} />
        </Suspense>
      )}
    </Card>
  );
}

function Fields({ me, flow, party, error, onSend, first, children }: Props & { me: Me }): ReactNode {
  const { t } = useTranslation('visitor');
  const { event } = flow.catalogue;
  const [draft, change] = useDraft(me, event.id);
  const [tries, setTries] = useState(0);
  const form = useRef<HTMLFormElement>(null);

  const answers = answersTo(event.questions, draft.answers);
  const agreed = draft.consentVersionId === event.consentVersionId;
  const missing: Record<string, string> = {};
  for (const { id, required } of event.questions)
    if (required && !Object.hasOwn(answers, id)) missing[`answers.${id}`] = t('form.unanswered');
  if (event.consentVersionId && !agreed) missing.consent = t('form.consentNeeded');
  const errors = { ...fieldErrors(error), ...(tries > 0 && missing) };

  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [tries, error]);

  function submit(): void {
    // A half-filled date reads as empty, which would quietly mean "any time".
    const dates = form.current!.querySelectorAll<HTMLInputElement>('[type=datetime-local]');
    if (![...dates].every((date) => date.reportValidity())) return;
    setTries(tries + 1);
    if (flow.preview || Object.keys(missing).length > 0) return;
    const { phone, email, comment } = draft;
    onSend({ phone, email: email.trim(), comment, answers, consentVersionId: event.consentVersionId });
  }

  const field = (name: 'phone' | 'email' | 'comment') => ({
    size: 'md',
    label: t(`form.${name}`),
    value: flow.preview ? '' : draft[name],
    error: errors[name],
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) => change({ [name]: currentTarget.value }),
  });

  return (
    <Form ref={form} noValidate buttons={children} onSubmit={submit}>
      {first}
      {party ? <PartyNames flow={flow} party={party} /> : !flow.preview && <Text fw={600}>{me.name}</Text>}
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput {...field('phone')} type="tel" autoComplete={me.kiosk ? 'off' : 'tel'} maxLength={40} />
        <EmailField {...field('email')} person={me} />
      </SimpleGrid>
      {event.questions.map((question) => (
        <QuestionField
          key={question.id}
          question={question}
          answer={Object.hasOwn(draft.answers, question.id) ? draft.answers[question.id] : undefined}
          error={errors[`answers.${question.id}`]}
          onChange={(answer) => change({ answers: { ...draft.answers, [question.id]: answer } })}
        />
      ))}
      <Textarea {...field('comment')} rows={2} resize="vertical" maxLength={2000} />
      {event.consentText && (
        <ConsentBox
          text={event.consentText}
          covers={party?.filter(({ id }) => id !== me.id).map(({ name }) => name)}
          agreed={agreed}
          error={errors.consent}
          onChange={(ticked) => change({ consentVersionId: ticked ? event.consentVersionId : null })}
        />
      )}
    </Form>
  );
}
