interface Named {
  name: string;
}

export const isLatitude = ({ name }: Named): boolean =>
  /(?<![a-z])lat(?![a-z])|latitud/i.test(name);

export const isLongitude = ({ name }: Named): boolean =>
  /(?<![a-z])(?:lon|lng|long)(?![a-z])|longitud/i.test(name);

/** Two coordinates in the order that the globe's metric takes. Others stay as they are. */
export function latitudeFirst<T extends Named>([first, second]: T[]): T[] {
  return isLatitude(second) || isLongitude(first) ? [second, first] : [first, second];
}

/** The two columns of numbers that are most likely a place's coordinates. */
export function coordinatesAmong<T extends Named>(numbers: T[]): T[] {
  const rank = (column: T): number =>
    isLatitude(column) || isLongitude(column)
      ? 0
      : /^(?:[xy](?![a-z])|east|north)|[ _.][xy]$/i.test(column.name)
        ? 1
        : 2;
  return numbers.toSorted((a, b) => rank(a) - rank(b)).slice(0, 2);
}
