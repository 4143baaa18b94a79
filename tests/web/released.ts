/**
 * Where a model departs from what a release recorded. `numbers` holds values of the model by their
 * paths, such as "weights.0.1".
 */
export function departures(model, numbers) {
  return Object.entries(numbers).flatMap(([path, then]) => {
    const now = path.split(".").reduce((part, key) => part?.[key], model);
    const agrees =
      typeof then === "number" && typeof now === "number"
        ? Math.abs(now - then) <= 1e-6 * Math.max(1, Math.abs(then))
        : now === then;
    return agrees ? [] : [`${path} was ${then}, and is ${now}`];
  });
}
