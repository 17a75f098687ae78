type Area = 'localStorage' | 'sessionStorage';

// A frame with third-party cookies blocked throws on any use of storage. What is kept here is only a convenience.

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`slotkeeper.${key}`);
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(`slotkeeper.${key}`);
    else window[area].setItem(`slotkeeper.${key}`, value);
  } catch {
    return;
  }
}
