import { useState } from 'react';
import type { Plan, PlanSlot } from '../plan.tsx';

/** Of a dialog that acts on some slots. */
export interface SlotsDialogProps {
  plan: Plan;
  slots: PlanSlot[];
  onSuccess: () => void;
  close: () => void;
}

export interface Selection {
  /** Undefined unless slots are being picked. */
  picks: ReadonlyMap<string, PlanSlot> | undefined;
  set: (slots: readonly PlanSlot[], on: boolean) => void;
  toggleMode: () => void;
}

/** The picked slots, which outlast turning the week or changing a filter. One seen to have been edited drops out. */
export function useSelection(shown: readonly PlanSlot[] = []): Selection {
  const [picks, setPicks] = useState<ReadonlyMap<string, PlanSlot>>();
  const set: Selection['set'] = (slots, on) =>
    setPicks((before) => {
      if (!before) return undefined;
      const after = new Map(before);
      for (const slot of slots) {
        if (on) after.set(slot.id, slot);
        else after.delete(slot.id);
      }
      return after;
    });

  const edited = shown.filter(({ id, version }) => picks?.has(id) && picks.get(id)!.version !== version);
  if (edited.length > 0) set(edited, false);
  return { picks, set, toggleMode: () => setPicks(picks ? undefined : new Map()) };
}
