/** Who made each built-in data set, and on what terms. A scene shows the credit of what it uses. */
export const credits = {
  iris: "Iris: R. A. Fisher (1936), UCI Machine Learning Repository, CC BY 4.0",
  wine: "Wine: M. Forina and S. Aeberhard, UCI Machine Learning Repository, CC BY 4.0",
  digits: "Digits: E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0",
  penguins: "Penguins: K. Gorman, A. Horst and A. Hill, Palmer Station Antarctica LTER, CC0",
  "seattle-weather": "Seattle weather: NOAA National Climatic Data Center, public domain",
  sunspots: "Sunspots: National Geophysical Data Center, public domain",
  vowels: "Vowels: G. Peterson and H. Barney (1952), JASA 24:175-184; no license stated",
  brick: "Brick: CC0Textures, CC0",
  gravel: "Gravel: CC0Textures, CC0",
  grass: "Grass: linolafett, CC0",
  cat: "Cat: Stefan van der Walt, CC0",
  horse: "Horse: Andreas Preuss, CC0",
};

export type Credited = keyof typeof credits;
