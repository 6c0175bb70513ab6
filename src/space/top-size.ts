/** How many of its best solutions a run keeps and shows. */
export const TOP_SIZE = 10;
