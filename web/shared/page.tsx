import "./base.css";
import { type ComponentChild, type ComponentType, type FunctionComponent, render } from "preact";
import { useEffect, useState } from "preact/hooks";

const PAGES = [
  { path: "/", name: "Verify", tagline: "Paste, compare, and see why. It all stays in your browser." },
  { path: "/solve", name: "Solve", tagline: "Write it here and be graded. It all stays in your browser." },
  { path: "/class", name: "Teachers", tagline: "Grade a whole class. It all stays in your browser." },
  { path: "/play", name: "Play", tagline: "The game itself. Every game is a test file." },
  { path: "/reference", name: "API", tagline: "The same core, for scripts." },
] as const;

export function showPage(current: (typeof PAGES)[number]["path"], content: ComponentChild): void {
  render(
    <>
      <header class="masthead bar">
        <h1>
          <img src="/icon.svg" alt="" width="26" height="26" />
          slide2048
        </h1>
        <p class="soft">{PAGES.find(({ path }) => path === current)?.tagline}</p>
        <nav class="bar">
          {PAGES.map(({ path, name }) => (
            <a key={path} href={path} aria-current={path === current ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      {content}
      <footer>
        <a href="/THIRD-PARTY-LICENSES.txt">Third-party licences</a>
      </footer>
    </>,
    document.body,
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): FunctionComponent<Props> {
  let loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [state, setState] = useState<"loading" | "ready" | "failed">("loading");
    useEffect(() => {
      const show = (module: { default: ComponentType<Props> }) => {
        loaded = module.default;
        setState("ready");
      };
      load().then(show, () => setState("failed"));
    }, []);
    const Loaded = loaded;
    if (Loaded) return <Loaded {...props} />;
    return (
      <p class="soft">
        {state === "failed" ? "This part could not be loaded. Check your connection, and reload." : "Loading…"}
      </p>
    );
  };
}
