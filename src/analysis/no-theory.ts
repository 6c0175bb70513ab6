export const NO_THEORY_NOTE =
  'The expected step, the drift field and the basins are the theory of independent bits, so they do not apply to these variables, which are learnt by their values.';
