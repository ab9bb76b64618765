// Undefined names are left to tsc, which knows the globals of Node and of browsers.
import js from "@eslint/js";

export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
