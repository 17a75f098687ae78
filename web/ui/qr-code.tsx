import { type ReactNode, useMemo } from 'react';
import { encode } from 'uqr';

/** Always black on white with a quiet border, which is what scanners read, in the dark theme too. */
export function QrCode({
  value,
  label,
  size = 160,
}: {
  value: string;
  label: string;
  size?: number | string;
}): ReactNode {
  const { side, path } = useMemo(() => {
    const { data } = encode(value, { ecc: 'M', border: 3 });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
    return { side: data.length, path: squares.join('') };
  }, [value]);
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${side} ${side}`} width={size} shapeRendering="crispEdges">
      <rect width={side} height={side} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
