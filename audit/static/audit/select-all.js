document.getElementById("select-all")?.addEventListener("change", ({ target }) => {
  for (const checkbox of target.form.querySelectorAll("tbody input[type=checkbox]")) checkbox.checked = target.checked;
});
