export interface Hopfield {
  data: object;
  frame: object;
  model: object;
  prediction: unknown;
}
