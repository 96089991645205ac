export function ClosedRoom() {
  return (
    <div class="page room">
      <main class="panel">
        <h1>An admin closed this table</h1>
        <a class="button primary" href="/">
          Back to the home page
        </a>
      </main>
    </div>
  );
}
