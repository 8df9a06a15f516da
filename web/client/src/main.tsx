import "./style/font.css";
