import { chosenLanguage, language, languages, t } from "../language";

export function LanguageSwitch() {
  return (
    <select
      class="language"
      aria-label={t("language.choose")}
      title={t("language.note")}
      value={language.value}
      onChange={(event) => {
        chosenLanguage.value = event.currentTarget.value;
      }}
    >
      {languages.map(([code, name]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}
