// A gallery to walk in, built on @sidle/physics/fiber. Start with visit.tsx.

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";

const probe = document.createElement("canvas").getContext("webgl2");
probe?.getExtension("WEBGL_lose_context")?.loseContext();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    {probe ? <App /> : (
      <p id="no-webgl" className="panel" role="alert">
        This page draws with WebGL 2, which your browser does not offer. Turn on hardware
        acceleration in its settings, or try another browser.
      </p>
    )}
  </StrictMode>,
);
