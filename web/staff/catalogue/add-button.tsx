import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function AddButton({
  onClick,
  variant,
  children,
}: {
  onClick: () => void;
  variant?: 'default';
  children: string;
}): ReactNode {
  return (
    <Button variant={variant} w="fit-content" leftSection={<IconPlus size={18} aria-hidden />} onClick={onClick}>
      {children}
    </Button>
  );
}
