export const GOALS = ['maximize', 'minimize'] as const;
export type Goal = (typeof GOALS)[number];
