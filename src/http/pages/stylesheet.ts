export const STYLESHEET = `
:root {
  color-scheme: light dark;
  --page: #f4f4f7; --card: #fff; --text: #1c1b22; --muted: #5b5968; --line: #dcdbe3; --field: #85839a;
  --accent: #5b3fd1; --on-accent: #fff;
  --caution: #734a00; --caution-fill: #fff1d0; --error: #a3171b; --error-fill: #fdeaea;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #141318; --card: #1f1e26; --text: #edecf3; --muted: #aaa7b9; --line: #393745; --field: #7c798f;
    --accent: #b0a0ff; --on-accent: #17112f;
    --caution: #f5cf7d; --caution-fill: #3b2f12; --error: #ffb3b0; --error-fill: #45191b;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 30rem; margin: 0 auto; padding: 0.75rem; background: var(--page); color: var(--text);
  font: 1rem/1.4 system-ui, sans-serif; overflow-wrap: anywhere;
}
header { display: flex; align-items: center; gap: 0.5rem; padding: 0.25rem 0.25rem 0.75rem; font-weight: 600; }
header svg { width: 1.5rem; fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; stroke-linecap: round; }
main { padding: 1.25rem; border: 1px solid var(--line); border-radius: 0.875rem; background: var(--card); }
main > :last-child { margin-bottom: 0; }
h1 { margin: 0 0 0.75rem; font-size: 1.3rem; line-height: 1.25; }
p { margin: 0 0 1rem; }
a { color: var(--accent); }
code { font-size: 0.9em; }
small { display: block; color: var(--muted); font-size: 0.875rem; font-weight: 400; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

dl { margin: 0 0 1rem; padding: 0.25rem 0.875rem 0.75rem; border-radius: 0.625rem; background: var(--page); }
dt { margin-top: 0.5rem; color: var(--muted); font-size: 0.875rem; }
dd { margin: 0; overflow: hidden; font-weight: 600; }
.badge {
  display: inline-block; padding: 0.05rem 0.5rem; border-radius: 1rem; background: var(--caution-fill);
  color: var(--caution); font-size: 0.75rem; font-weight: 600; vertical-align: 0.1em;
}
.error { padding: 0.75rem 0.875rem; border-radius: 0.625rem; background: var(--error-fill); color: var(--error); }

fieldset { min-width: 0; margin: 0 0 0.75rem; padding: 0; border: 0; }
legend, label { padding: 0; font-weight: 600; }
.choice { display: flex; gap: 0.75rem; padding: 0.5rem 0; }
.choice input { flex: none; width: 1.25rem; height: 1.25rem; margin: 0.1rem 0 0; accent-color: var(--accent); }
input[type="password"], button { width: 100%; min-height: 2.75rem; border: 1px solid var(--field); border-radius: 0.5rem; font: inherit; }
input[type="password"] { margin: 0.375rem 0; padding: 0 0.75rem; background: var(--card); color: inherit; }
.buttons { display: flex; gap: 0.75rem; margin-top: 1rem; }
button { background: none; color: inherit; font-weight: 600; cursor: pointer; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
`;
