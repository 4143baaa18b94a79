export interface Som {
  data: object;
  frame: object;
  model: object;
  prediction: unknown;
}
