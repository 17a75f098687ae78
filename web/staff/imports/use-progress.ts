import { randomId } from '@mantine/hooks';
import { useState } from 'react';
import { IMPORT_STAGES, type ImportStage } from '../../../src/contract/file-layout.ts';
import { useLive } from '../../ui/live.ts';

export interface Progress {
  stage: 'sending' | ImportStage;
  /** Of this stage. */
  percent: number;
}

interface Following {
  progress: Progress;
  /** One for the screen, so that a request which is sent again is the same request. */
  progressId: string;
  restart: () => void;
  onSent: (share: number) => void;
}

const STAGES = ['sending', ...IMPORT_STAGES];
const START: Progress = { stage: 'sending', percent: 0 };

/** The stream is opened beforehand: nobody can be let in while the embedded database is saving. */
export function useProgress(): Following {
  const [progress, setProgress] = useState(START);
  const [progressId] = useState(() => randomId(''));
  const advance = (next: Progress): void =>
    setProgress((last) => (STAGES.indexOf(next.stage) < STAGES.indexOf(last.stage) ? last : next));
  useLive('/imports/live', {}, (heard) => heard.progressId === progressId && advance(heard));
  return {
    progress,
    progressId,
    restart: () => setProgress(START),
    onSent: (share) =>
      advance(share < 1 ? { stage: 'sending', percent: Math.floor(share * 100) } : { stage: 'reading', percent: 0 }),
  };
}
