declare module "virtual:licenses" {
  const licenses: { name: string; license: string; text: string }[];
  export default licenses;
}
