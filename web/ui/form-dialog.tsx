import { Modal, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Form, type FormProps } from './form.tsx';

type Framing = Pick<ModalProps, 'size' | 'fullScreen' | 'closeOnClickOutside' | 'closeOnEscape'>;

export interface FormDialogProps extends Framing, Omit<FormProps, 'heading' | 'layout' | 'onCancel'> {
  title: string;
  onClose: () => void;
}

/** A form in a dialog. A stray click outside it loses nothing. */
export function FormDialog({
  title,
  onClose,
  size,
  fullScreen,
  closeOnClickOutside = false,
  closeOnEscape,
  ...form
}: FormDialogProps): ReactNode {
  return (
    <Modal opened {...{ title, onClose, size, fullScreen, closeOnClickOutside, closeOnEscape }}>
      <Form {...form} onCancel={onClose} />
    </Modal>
  );
}
