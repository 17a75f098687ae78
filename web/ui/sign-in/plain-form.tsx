import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { problemOf } from '../api.ts';
import { Form } from '../form.tsx';
import { fieldErrors } from '../problems.ts';

/** What the named fields hold. */
export type Filled<Name extends string> = Record<Name, string>;

interface PlainFormProps<Name extends string> {
  /** The words on its button. */
  action: string;
  submit: (typed: Filled<Name>) => Promise<unknown>;
  /** Its inputs. `field('name')` gives each one its name and its error. */
  children: (field: (name: NoInfer<Name>) => { name: string; error?: string; size: 'md' }) => ReactNode;
  /** Stands just above the button. */
  footer?: ReactNode;
}

/** The browser keeps the values, so password managers work and no form library is added to the booking page. */
export function PlainForm<Name extends string>({ action, submit, children, footer }: PlainFormProps<Name>): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: submit, gcTime: 0 });
  const errors = fieldErrors(error);
  const shown = new Set<string>();
  const inputs = children((name) => {
    shown.add(name);
    return { name, error: errors[name], size: 'md' };
  });
  const besideField = problemOf(error)?.fields?.every(({ field }) => shown.has(field));
  return (
    <Form
      layout="wide"
      action={action}
      busy={isPending}
      error={!besideField && error}
      onSubmit={({ currentTarget }) => mutate(Object.fromEntries(new FormData(currentTarget)) as Filled<Name>)}
    >
      {inputs}
      {footer}
    </Form>
  );
}
