import {
  createTheme,
  type CSSVariablesResolver,
  darken,
  DEFAULT_THEME,
  type MantineTheme,
  type MantineThemeOverride,
} from '@mantine/core';
import type { TFunction } from 'i18next';
import { shadesOf } from './palette.ts';

const BRAND = '#0d8a7b';
const FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif";

const HUES = Object.fromEntries(
  Object.entries(DEFAULT_THEME.colors).map(([name, shades]) => [name, shadesOf(shades[6])]),
);

export function themeFor(colour: string | null, t: TFunction): MantineThemeOverride {
  const closeButtonProps = { 'aria-label': t('close') };
  return createTheme({
    colors: {
      ...HUES,
      brand: shadesOf(colour ?? BRAND),
      gray: [
        '#f7f6f2',
        '#f0eee8',
        '#e7e4dc',
        '#dedad0',
        '#c9c5ba',
        '#a5a196',
        '#625f57',
        '#4d4b45',
        '#363531',
        '#21211e',
      ],
      dark: [
        '#e6e9e8',
        '#c5cbca',
        '#a9b1b0',
        '#78817f',
        '#3b4443',
        '#303837',
        '#252c2b',
        '#1c2221',
        '#151a19',
        '#0f1312',
      ],
    },
    primaryColor: 'brand',
    primaryShade: 6,
    black: '#1b2321',
    fontFamily: FONT,
    headings: {
      fontFamily: FONT,
      fontWeight: '700',
      sizes: {
        h1: { fontSize: '1.75rem', lineHeight: '1.2' },
        h2: { fontSize: '1.25rem', lineHeight: '1.3' },
        h3: { fontSize: '1.0625rem', lineHeight: '1.35' },
        h4: { fontSize: '1rem' },
      },
    },
    defaultRadius: 'md',
    cursorType: 'pointer',
    respectReducedMotion: true,
    components: {
      Card: { defaultProps: { withBorder: true, radius: 'lg', padding: 'lg' } },
      Paper: { defaultProps: { radius: 'lg' } },
      Badge: { defaultProps: { variant: 'light' } },
      Anchor: { defaultProps: { underline: 'always' } },
      Table: { defaultProps: { verticalSpacing: 'xs' } },
      TableScrollContainer: { defaultProps: { type: 'native', tabIndex: 0 } },
      Modal: { defaultProps: { closeButtonProps, radius: 'lg' } },
      Drawer: { defaultProps: { closeButtonProps, position: 'right' } },
      // A dialog's header would otherwise be a second banner landmark.
      ModalHeader: { defaultProps: { role: 'none' } },
      DrawerHeader: { defaultProps: { role: 'none' } },
      InputClearButton: { defaultProps: { 'aria-label': t('clear') } },
      PasswordInput: {
        defaultProps: {
          visibilityToggleButtonProps: { 'aria-label': t('showTyped'), 'aria-hidden': false, tabIndex: 0 },
        },
      },
    },
  });
}

export const cssVariables: CSSVariablesResolver = (theme) => ({
  variables: {},
  light: { '--mantine-color-placeholder': '#716e66', '--mantine-color-error': 'var(--mantine-color-red-6)' },
  dark: {
    ...darkTints(theme),
    '--mantine-color-placeholder': '#98a19f',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
  },
});

/** Mantine's own are darker than our cards, so that badges and quiet buttons would sink into them. */
function darkTints({ colors }: MantineTheme): Record<string, string> {
  const tints: Record<string, string> = {};
  for (const [name, shades] of Object.entries(colors)) {
    const tint = name === 'gray' ? colors.dark[4] : shades[9];
    tints[`--mantine-color-${name}-light`] = darken(tint, 0.12);
    tints[`--mantine-color-${name}-light-hover`] = tint;
  }
  return tints;
}
