/** The canvases that Render draws on, which Mouse looks for inside its element. */
export const renderCanvases = new WeakSet();
