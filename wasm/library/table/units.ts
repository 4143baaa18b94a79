/** Ends the name of a date column once it is an input. */
export const dateSuffix = " (days since 1970)";
