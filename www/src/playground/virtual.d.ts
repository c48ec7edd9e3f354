// The module that www/build/course.ts makes.

declare module "virtual:course-examples" {
  const lessons: import("./examples.ts").ExampleGroup[];
  export default lessons;
}
