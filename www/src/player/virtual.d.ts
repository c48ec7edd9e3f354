// The module that www/build/standalone.ts makes.
declare module "virtual:standalone-url" {
  const url: string;
  export default url;
}
