export interface Rbf {
  data: object;
  frame: object;
  model: object;
  prediction: unknown;
}
