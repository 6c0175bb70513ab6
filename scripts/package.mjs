import { packVsix } from './vsix.mjs';

console.log(`Install it with: code --install-extension ${await packVsix('.')}`);
