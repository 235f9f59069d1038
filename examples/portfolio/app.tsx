import { Component, type ReactNode, useEffect, useRef, useState } from "react";
import { type Files, filesOfDrop, ModelReader } from "./files.ts";
import { buildGallery } from "./gallery.ts";
import { disposePlace, type Place } from "./place.ts";
import { Visit } from "./visit.tsx";

const GALLERY: Place = { name: "Sidle gallery", scene: buildGallery(), notes: [] };

const reader = new ModelReader();

/** Reports what a place throws as it is imported, such as a bad custom property. */
class Guard extends Component<{ onError(error: Error): void; children: ReactNode }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidCatch(error: Error): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}

/** The gallery, or the model that was last dropped on the page. */
export function App(): ReactNode {
  const [place, setPlace] = useState(GALLERY), [trouble, setTrouble] = useState("");
  const [isReading, setReading] = useState(false), drops = useRef(0);

  const open = async (files: Files | Promise<Files>): Promise<void> => {
    const drop = ++drops.current;
    setTrouble("");
    setReading(true);
    try {
      const opened = await reader.open(await files);
      if (drop === drops.current) setPlace(opened);
    } catch (error) {
      if (drop === drops.current) setTrouble((error as Error).message);
    }
    if (drop === drops.current) setReading(false);
  };
  useEffect(() => {
    const listening = new AbortController(), { signal } = listening;
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => {
      event.preventDefault();
      open(filesOfDrop(event.dataTransfer!));
    }, { signal });
    return () => listening.abort();
  }, []);
  useEffect(() => () => disposePlace(place), [place]);

  const giveUp = ({ message }: Error): void => {
    if (place === GALLERY) throw new Error(message);
    setTrouble(`Cannot walk in ${place.name}. ${message}`);
    setPlace(GALLERY);
  };
  return (
    <Guard key={place.scene.id} onError={giveUp}>
      <Visit
        place={place}
        onFiles={open}
        onLeave={place === GALLERY ? undefined : () => setPlace(GALLERY)}
      >
        {isReading && <p className="panel" role="status">Reading…</p>}
        {trouble && (
          <aside id="trouble" className="panel" role="alert">
            <p>{trouble}</p>
            <button type="button" onClick={() => setTrouble("")}>Close</button>
          </aside>
        )}
      </Visit>
    </Guard>
  );
}
